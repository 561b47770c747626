"""What the commands need of click and it does not do itself."""

from collections.abc import Callable
from functools import wraps

import click
from click.core import ParameterSource

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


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
