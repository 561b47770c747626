"""`fourfall connect4 review`"""

from dataclasses import asdict
from functools import partial

import click

from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import json_option, print_json
from fourfall.cli.progress import Meter
from fourfall.connect4 import explain
from fourfall.connect4.coaching import review as reviewing
from fourfall.console import review as report


@click.command()
@click.argument("game")
@board_options
@search_options
@json_option
def review(game: str, board: BoardOptions, search: SearchOptions, as_json: bool) -> None:
    """Judge each move of a GAME, such as 4453. It finds the move that decided it."""
    position, solver = board.parse(game), search.solver()
    with Meter("", 1) as meter:
        reviewed = reviewing.review(
            position, solver=solver, seconds=search.seconds, on_progress=meter.on_progress
        )
    if as_json:
        for judgement in reviewed.judgements:
            print_json(asdict(judgement) | {"cells": sorted(judgement.cells)})
    else:
        seconds = reviewing.seconds_per_move(position, search.seconds)
        print(report.draw(position, reviewed, partial(explain, solver=solver, seconds=seconds)))
