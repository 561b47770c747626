"""`fourfall connect4 explain`"""

from dataclasses import asdict

import click

from fourfall._support.checks import quoted
from fourfall.cli.connect4 import formats
from fourfall.cli.connect4.options import (
    BoardOptions,
    SearchOptions,
    board_options,
    painter,
    search_options,
)
from fourfall.cli.output import json_option, print_json
from fourfall.cli.progress import Meter
from fourfall.connect4 import Explanation
from fourfall.connect4.coaching.explanation import explain_within
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.solver import report_progress
from fourfall.console import explanation
from fourfall.tables.positions.lines import BadEntry, parse_entry


@click.command()
@click.argument("text", metavar="POSITION")
@board_options
@search_options
@json_option
def explain(text: str, board: BoardOptions, search: SearchOptions, as_json: bool) -> None:
    """Show who wins a POSITION, by which moves, and why.

    A POSITION is the columns played, counted from 1, such as 4455, or a diagram.
    """
    entry = parse_entry(f"position {quoted(text)}", text, board.rules(), board.zero_based)
    if isinstance(entry, BadEntry):
        raise ValueError(f"{entry.place}: {entry.reason}")
    with Meter("", 1) as meter:
        budget = Budget(search.seconds_for(entry.position.rules))
        report_progress(budget, meter.on_progress, dict)
        why = explain_within(entry.position, search.solver(), budget)
    if as_json:
        formats.note_swapped_letters(entry)
        print_json(formats.identity(entry.position) | _as_data(why))
    else:
        print(f"{formats.title(entry)}\n\n{explanation.draw(why, painter(), entry.letters)}")


def _as_data(why: Explanation) -> dict[str, object]:
    return {
        "verdict": asdict(why.verdict),
        "line": why.line,
        "reason": why.reason,
        "after": why.after,
        "cells": sorted(why.cells),
        "text": why.text,
    }
