"""`fourfall connect4 analyze`"""

from collections.abc import Sequence
from dataclasses import asdict

import click

from fourfall.cli.connect4 import formats
from fourfall.cli.connect4.job import Job, file_option, note_swapped_letters, positions_argument
from fourfall.cli.connect4.options import (
    BoardOptions,
    SearchOptions,
    board_options,
    search_options,
    weak_option,
)
from fourfall.cli.output import json_option, print_json, wants_colour
from fourfall.connect4 import Player, Result
from fourfall.console import analysis

COLOURS = {Player.FIRST: "red", Player.SECOND: "yellow", Result.WIN: "green", Result.LOSS: "red"}


@click.command()
@positions_argument
@file_option
@board_options
@weak_option
@search_options
@json_option
def analyze(
    texts: Sequence[str],
    file: str | None,
    board: BoardOptions,
    weak: bool,
    search: SearchOptions,
    as_json: bool,
) -> None:
    """Show what each column is worth to the side that plays it.

    A POSITION is the columns played, counted from 1: 4453, "4 4 5 3" or ddec. Use "" for the empty
    board. "Win in 10" counts the winner's own moves.
    """
    job, solver = Job(texts, file, board, weak=weak), search.solver()
    paint = painter()
    with job.meter as meter:
        for entries in job.groups():
            for entry in entries:
                position = entry.position
                verdicts = solver.analyze(
                    position,
                    weak=weak,
                    seconds=search.seconds_for(position.rules),
                    on_progress=meter.on_progress,
                )
                if as_json:
                    note_swapped_letters(entry)
                    columns = [{"column": c, **asdict(v)} for c, v in verdicts.items()]
                    print_json(formats.identity(position, weak) | {"verdicts": columns})
                else:
                    picture = analysis.draw(position, verdicts, paint, entry.letters)
                    print(f"{formats.title(entry)}\n\n{picture}\n")
                print(end="", flush=True)
                meter.advance()
    job.failures.finish()


def painter() -> analysis.Paint:
    return _paint if wants_colour() else analysis.plain


def _paint(text: str, meaning: Player | Result | None) -> str:
    colour = COLOURS.get(meaning) if meaning else None
    return click.style(text, fg=colour, bold=True) if colour and text else text
