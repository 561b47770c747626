"""`fourfall connect4 review` and `fourfall connect4 match`."""

from dataclasses import asdict
from functools import partial

import click

from fourfall._checks import whole_number
from fourfall._score import Score
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import json_option, print_json
from fourfall.cli.progress import Meter
from fourfall.connect4 import Computer, Level, explain
from fourfall.connect4.coaching import review as reviewing
from fourfall.connect4.opponents.matches import Chooser, play_games
from fourfall.console import review as report

LEVELS = click.Choice([level.value for level in Level], case_sensitive=False)


@click.command()
@click.argument("game")
@board_options
@search_options
@json_option
def review(game: str, board: BoardOptions, search: SearchOptions, as_json: bool) -> None:
    """Judge each move of a GAME, such as 4453, and find the one that decided it."""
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


@click.command()
@click.argument("one", metavar="A", type=LEVELS)
@click.argument("other", metavar="B", type=LEVELS)
@click.option("--games", default=20, show_default=True, metavar="N")
@click.option("--seed", type=int, metavar="N", help="Play the same games each time.")
@board_options
@search_options
@json_option
def match(
    one: str,
    other: str,
    games: int,
    seed: int | None,
    board: BoardOptions,
    search: SearchOptions,
    as_json: bool,
) -> None:
    """Play two levels against each other: beginner, novice, casual, strong, expert or best."""
    points = []
    with Meter("games", whole_number("--games", games, 1)) as meter:

        def player(level: str, side: int) -> Chooser:
            own_seed = None if seed is None else 2 * seed + side
            computer = Computer(level, seed=own_seed, solver=search.solver())
            return partial(computer.choose, seconds=search.seconds, on_progress=meter.on_progress)

        for result in play_games(player(one, 0), player(other, 1), board.rules(), games):
            points.append(result)
            meter.advance()
    score = Score.of(points)
    if as_json:
        print_json({"levels": [one, other], **score.as_record()})
    else:
        print(score.in_words(one, other))
