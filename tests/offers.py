"""All that the package offers to programs, as lines of text that a release can be held to.

Each name, argument, flag, default and key has a line of its own, so an addition breaks no line.
"""

import dataclasses
import enum
import inspect
import json
import shlex
from importlib import import_module

import click

from fourfall import cli

PACKAGES = ("connect4", "tetris", "dates", "envs")
# The special methods that give syntax or a built-in function its meaning.
DUNDERS = [
    f"__{name}__"
    for names in (
        ("array", "bool", "call", "contains", "enter", "exit", "getitem", "iter", "len"),
        ("eq", "ge", "gt", "hash", "le", "lt", "repr", "str"),
    )
    for name in names
]
PLAIN = int | float | str | tuple | None


def names_and_flags():
    for package in PACKAGES:
        module = import_module(f"fourfall.{package}")
        for name in module.__all__:
            value = getattr(module, name)
            describe = _members if inspect.isclass(value) else _parameters
            yield from describe(f"{package}.{name}", value)
    yield from _flags("fourfall", cli.fourfall)


def answers(command_line, run):
    """The exit status of a `--json` command, and each key of its output with its value."""
    done = run(*shlex.split(command_line))
    yield f"$ {command_line} => status = {done.status}"
    for number, line in enumerate(done.out.splitlines(), start=1):
        for path, value in _leaves(str(number), json.loads(line)):
            yield f"$ {command_line} => {path}"
            yield f"$ {command_line} => {path} = {json.dumps(value)}"


def _leaves(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{path}.{key}", inner)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, inner in enumerate(value):
            yield from _leaves(f"{path}[{index}]", inner)
    else:
        yield path, value


def _parameters(name, function):
    """The first line names the arguments that a call must give, so no new one can be required."""
    parameters = [
        (index, parameter)
        for index, parameter in enumerate(inspect.signature(function).parameters.values())
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    required = [
        parameter.name for _, parameter in parameters if parameter.default is parameter.empty
    ]
    yield f"{name}({', '.join(required)})"
    for index, parameter in parameters:
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
        default = f" = {parameter.default!s}" if isinstance(parameter.default, PLAIN) else ""
        yield f"{name}() {place} {parameter.name}{default}"


def _members(name, kind):
    for base in kind.__mro__[1:]:
        if base in (ValueError, str, tuple) or (
            issubclass(base, ValueError) and _is_exported(base)
        ):
            yield f"{name} is {base.__name__}"
    if issubclass(kind, Exception):
        return
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
    else:
        yield from _parameters(name, kind)
        yield from _special_methods(name, kind)
    if issubclass(kind, tuple):
        yield f"{name} unpacks to {', '.join(kind._fields)}"
    for attribute in _attributes(kind):
        value = getattr(kind, attribute, None)
        full_name = f"{name}.{attribute}"
        yield from _parameters(full_name, value) if callable(value) else [full_name]


def _special_methods(name, kind):
    for dunder in DUNDERS:
        owner = next((base for base in kind.__mro__ if dunder in vars(base)), object)
        if owner is not object and vars(owner)[dunder] is not None:
            yield f"{name}.{dunder}"


def _attributes(kind):
    names = [name for base in kind.__mro__ if _is_ours(base) for name in vars(base)]
    if dataclasses.is_dataclass(kind):
        names += [field.name for field in dataclasses.fields(kind)]
    members = getattr(kind, "__members__", ())
    return [name for name in dict.fromkeys(names) if name[0] != "_" and name not in members]


def _is_exported(kind):
    return any(kind.__name__ in import_module(f"fourfall.{name}").__all__ for name in PACKAGES)


def _is_ours(kind):
    return kind.__module__.startswith("fourfall")


def _flags(path, command):
    yield path
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for index, argument in enumerate(arguments):
        yield f"{path} argument {index} takes {argument.nargs}"
        if not argument.required:
            yield f"{path} argument {index} is optional"
    for parameter in command.params:
        for choice in getattr(parameter.type, "choices", ()):
            yield f"{path} {_label(parameter, arguments)} {choice}"
        if isinstance(parameter, click.Option):
            yield from _option(path, parameter)
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _flags(f"{path} {name}", command.get_command(context, name))


def _label(parameter, arguments):
    return f"argument {arguments.index(parameter)}" if parameter in arguments else parameter.opts[0]


def _option(path, option):
    has_default = isinstance(option.default, PLAIN) and option.default not in (None, (), False)
    default = option.default if has_default else "unset"
    for flag in option.opts:
        yield f"{path} {flag} takes {0 if option.is_flag else option.nargs}, default {default}"
