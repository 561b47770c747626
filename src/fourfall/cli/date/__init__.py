"""`fourfall date`: the classic menu, or a subcommand."""

import click

from fourfall.cli.usage import LazyGroup

_SUBCOMMANDS = {
    "diff": "sums:diff",
    "add": "sums:add",
    "weekday": "sums:weekday",
    "calendar": "sums:calendar",
    "list": "lists:schedule",
    "holidays": "lists:holidays",
    "table": "table:table",
    "defaults": "lists:defaults",
    "quiz": "sums:quiz",
}


@click.group(
    "date", cls=LazyGroup, package=__name__, places=_SUBCOMMANDS, invoke_without_command=True
)
@click.pass_context
def command(context: click.Context) -> None:
    """Work out deadlines, schedules and tables of dates. On its own, the classic menu."""
    if context.invoked_subcommand is None:
        from fourfall.console import date_menu

        date_menu.run()
