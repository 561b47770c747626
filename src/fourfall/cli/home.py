"""Bare `fourfall`: the best home screen that this machine can show."""

import click

from fourfall.cli import demo, screens


def start(context: click.Context) -> None:
    if launch := screens.choose():
        with screens.open_profile() as profile:
            launch.home(profile)
    else:
        context.invoke(demo.command)
