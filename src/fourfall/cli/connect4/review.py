"""`fourfall connect4 review`"""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from fourfall.arena.kaggle import LARGEST_EPISODE, read_episode
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import json_option, note, print_json
from fourfall.cli.progress import Meter
from fourfall.connect4 import Position, explain
from fourfall.connect4.coaching import review as reviewing
from fourfall.console import review as report


@click.command()
@click.argument("game")
@board_options
@search_options
@json_option
def review(game: str, board: BoardOptions, search: SearchOptions, as_json: bool) -> None:
    """Judge each move of a GAME, such as 4453. It finds the move that decided it.

    The GAME can also be a .json file that holds an episode of Kaggle's ConnectX.
    """
    position, solver = _position(game, board), search.solver()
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


def _position(game: str, board: BoardOptions) -> Position:
    if '"steps"' in game:
        episode = read_episode(game, board.given())
    elif game.lower().endswith(".json"):
        with Path(game).open("rb") as file:
            text = file.read(LARGEST_EPISODE + 1)
        try:
            episode = read_episode(text, board.given())
        except ValueError as error:
            raise ValueError(f"{game}: {error}") from None
    elif Path(game).suffix.lower() in (".txt", ".csv"):
        raise ValueError(f"give the moves of one game, such as a line of {game}, and not a file")
    else:
        return board.parse(game)
    if episode.forfeit:
        loser = "second" if episode.end.ply % 2 else "first"
        note(f"The episode ended early: the {loser} player {episode.forfeit}.")
    return episode.end
