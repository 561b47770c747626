"""What the commands need of click and it does not do itself, and options that many share."""

from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module

import click
from click.core import ParameterSource

from fourfall.tables import ReadOptions

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


class LazyGroup(click.Group):
    """It imports only the subcommand that is run. `places` are "module:name" in `package`."""

    def __init__(self, package: str, places: Mapping[str, str], **settings: object) -> None:
        super().__init__(**settings)  # type: ignore[arg-type]
        self._package, self._places = package, places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._places)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in self._places else self._places:  # all, to suggest one
            module, _, attribute = self._places[name].partition(":")
            self.add_command(getattr(import_module(f"{self._package}.{module}"), attribute), name)
        return super().get_command(ctx, cmd_name)


def refuse_options_before_subcommand(context: click.Context) -> None:
    """A group's own options are for playing. Before a subcommand they would be silently lost."""
    for parameter in context.command.params:
        if context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE:
            subcommand = context.invoked_subcommand
            raise click.UsageError(f"The options of '{subcommand}' go after it, not before.")


def bundled(name: str, kind: type, *options: Decorator) -> Decorator:
    """Add options to a command, which receives them together as one argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(*arguments: object, **values: object) -> None:
            bundle = kind(**{field: values.pop(field) for field in kind.__annotations__})
            command(*arguments, **values, **{name: bundle})

        decorated: Command = call
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def bank_option(default: str) -> Decorator:
    """The bank of an outside program's clock."""

    def check(_context: click.Context, _option: click.Parameter, bank: float | None) -> object:
        if bank is not None and not 0 <= bank < float("inf"):
            raise click.BadParameter(f"it must be 0 or more seconds, not {bank:g}.")
        return bank

    about = f"Extra time for slow moves, in each game.  [default: {default}]"
    return click.option("--bank", type=float, metavar="S", callback=check, help=about)


DELIMITER_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


def _delimiter(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    delimiter = DELIMITER_NAMES.get(text.lower(), text)
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in '"\r\n':
        raise click.BadParameter("write one character such as ; or one of comma, tab and space")
    return delimiter


table_options = bundled(
    "source",
    ReadOptions,
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: found]"),
    click.option(
        "--delimiter", metavar="X", callback=_delimiter, help="Such as ; or tab.  [default: found]"
    ),
    click.option("--encoding", metavar="NAME", help="Such as cp1252.  [default: found]"),
)
