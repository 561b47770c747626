"""Bare `fourfall`: the best home screen that this machine can show."""

import click

from fourfall.cli import demo, screens


def start(context: click.Context) -> None:
    if screens.has_display():
        from fourfall.window import launch

        with screens.open_profile() as profile:
            launch.home(profile)
    else:
        context.invoke(demo.command)
