"""`fourfall connect4 solve` and `fourfall connect4 analyze`."""

from pathlib import Path

import click

from fourfall.cli.connect4.job import BatchOptions, Job
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import json_option
from fourfall.cli.table_options import table_options
from fourfall.cli.usage import bundled

batch_options = bundled(
    "batch",
    BatchOptions,
    click.argument("texts", metavar="[POSITION]...", nargs=-1),
    click.option("--file", metavar="FILE", help="Read positions from it; - is standard input."),
    click.option("--column", metavar="NAME", help="The file is a table, with positions in this."),
    table_options,
    click.option(
        "--output", type=click.Path(path_type=Path), help="Write to this file, or resume it."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Use the Dask scheduler at this address."),
    click.option("--weak", is_flag=True, help="Prove only who wins, and not how soon."),
    json_option,
)


@click.command()
@batch_options
@board_options
@search_options
def solve(batch: BatchOptions, board: BoardOptions, search: SearchOptions) -> None:
    """Find who wins with perfect play, and how soon.

    A POSITION is the columns played, counted from 1: 4453, "4 4 5 3" or ddec. Use "" for the empty
    board. A file can also hold Kaggle boards, UCI rows or JSON Lines, and its labels are checked.
    """
    Job(batch, board, search, by_column=False).run()


@click.command()
@batch_options
@board_options
@search_options
def analyze(batch: BatchOptions, board: BoardOptions, search: SearchOptions) -> None:
    """Show what each column is worth to the side that plays it.

    It takes the same positions and files as solve. "Win in 10" counts the winner's own moves.
    """
    Job(batch, board, search, by_column=True).run()
