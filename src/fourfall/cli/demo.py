"""`fourfall demo`"""

import click


@click.command("demo")
def command() -> None:
    """A short tour, in plain text."""
    from fourfall.cli.progress import ProgressBar
    from fourfall.console import demo

    with ProgressBar("", bar=False) as meter:
        demo.run(meter.on_progress)
