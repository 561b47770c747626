"""Checks on a command line that click does not make."""

import click
from click.core import ParameterSource


def refuse_options_before_subcommand(context: click.Context) -> None:
    """A group's own options are for playing. Before a subcommand they would be silently lost."""
    for parameter in context.command.params:
        if context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE:
            subcommand = context.invoked_subcommand
            raise click.UsageError(f"The options of '{subcommand}' go after it, not before.")
