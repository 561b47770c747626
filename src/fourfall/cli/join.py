"""`fourfall join`: follow a friend's link."""

from functools import partial

import click

from fourfall.cli import screens
from fourfall.net.links import Link


@click.command("join")
@click.argument("link")
@screens.terminal_option
def command(link: str, terminal: bool) -> None:
    """Join a friend's game, by the link that they gave you."""
    from fourfall.screens.join import joining

    parsed = Link.parse(link)
    if not (front_end := screens.choose(terminal)):
        raise click.ClickException(
            "Joining needs a display or an interactive terminal, and there is neither.\n"
            "For Connect Four, the link also opens in a browser."
        )
    screens.show(front_end, partial(joining, link=parsed))
