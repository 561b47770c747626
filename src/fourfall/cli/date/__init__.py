"""`fourfall date`: the classic menu, or a subcommand."""

import click

from fourfall.cli.date.sums import add, calendar, diff, quiz, weekday
from fourfall.cli.date.table import table


@click.group(
    "date", invoke_without_command=True, commands=[diff, add, weekday, calendar, quiz, table]
)
@click.pass_context
def command(context: click.Context) -> None:
    """Calculate with dates. On its own, the classic menu."""
    if context.invoked_subcommand is None:
        from fourfall.console import date_menu

        date_menu.run()
