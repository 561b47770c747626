"""What is released stays: its public names and flags, and the files that it stored."""

import dataclasses
import enum
import inspect
import shutil
from importlib import import_module
from pathlib import Path

import click

from fourfall import cli
from fourfall.play.connect4 import games
from fourfall.play.profile import Profile
from fourfall.play.tetris import records
from fourfall.tetris import Mode

HERE = Path(__file__).parent


def parameters(name, function):
    """A line for each, so that adding one later breaks nothing."""
    yield f"{name}()"
    for index, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
        has_plain_default = isinstance(parameter.default, int | float | str | tuple | None)
        default = f" = {parameter.default!s}" if has_plain_default else ""
        if parameter.name != "self" and not parameter.name.startswith("_"):
            yield f"{name}() {place} {parameter.name}{default}"


def members(name, kind):
    if issubclass(kind, Exception):
        yield from (f"{name} is {base.__name__}" for base in kind.__mro__[1:-3])
    elif issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
    else:
        yield from parameters(name, kind)
        fields = (
            [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
        )
        for attribute in dict.fromkeys([*vars(kind), *fields]):
            value = getattr(kind, attribute, None)
            if not attribute.startswith("_"):
                yield from (
                    parameters(f"{name}.{attribute}", value)
                    if callable(value)
                    else [f"{name}.{attribute}"]
                )


def flags(path, command):
    yield path
    for index, parameter in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"{path} argument {index} takes {parameter.nargs}"
    for option in (p for p in command.params if isinstance(p, click.Option)):
        yield from (f"{path} {flag}" for flag in option.opts)
        yield from (f"{path} {option.opts[0]} {c}" for c in getattr(option.type, "choices", ()))
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flags(f"{path} {name}", command.get_command(context, name))


def public_api():
    for package in ("connect4", "tetris", "dates"):
        module = import_module(f"fourfall.{package}")
        for name in module.__all__:
            value = getattr(module, name)
            yield from (members if inspect.isclass(value) else parameters)(
                f"{package}.{name}", value
            )
    yield from flags("fourfall", cli.fourfall)


def test_the_public_names_signatures_and_flags():
    """A line that is missing is a broken promise. A new one belongs in the file."""
    assert set(public_api()) == set((HERE / "public_api.txt").read_text().splitlines())


def test_what_version_1_stored_opens_whole(home):
    shutil.copytree(HERE / "v1", home)
    with Profile() as profile:
        settings = profile.settings
        assert (settings.das, settings.keys_hold, settings.connect4_second) == (
            99,
            ("v",),
            "expert",
        )
        (sprint,) = records.best(profile, Mode.SPRINT)
        assert records.replay_of(profile, sprint).play().lines == sprint.tally.lines >= 40
        assert records.replay_of(profile, records.unfinished(profile)).play().pieces == 11
        assert games.unfinished(profile).moves == (3, 3, 4)
        assert [(game.winner, len(game.moves)) for game in games.finished(profile)] == [
            ("first", 7)
        ]
    assert not profile.notices


def test_a_version_1_replay_still_plays_to_its_result():
    assert records.read_replay(HERE / "v1" / "replay.json").play().pieces == 11
