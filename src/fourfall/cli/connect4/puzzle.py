"""`fourfall connect4 puzzle`: the daily puzzle."""

from functools import partial

import click

from fourfall.cli import screens
from fourfall.cli.output import json_option, print_json
from fourfall.connect4 import Result
from fourfall.connect4.coaching.puzzles import daily_puzzle
from fourfall.connect4.game.diagram import SYMBOLS
from fourfall.dates.parsing import Reader
from fourfall.screens.dates.context import read_typed, short_date


@click.command()
@click.option("--date", "when", metavar="DATE", help="Another day's puzzle, such as 2026-03-14.")
@screens.terminal_option
@json_option
def puzzle(when: str | None, terminal: bool, as_json: bool) -> None:
    """Play the daily puzzle, which is the same for everyone."""
    day = read_typed("today" if when is None else when, Reader())
    daily = daily_puzzle(day)
    if as_json:
        print_json({"position": daily.moves, "solution": daily.line[0], "reason": daily.theme})
    elif front_end := screens.choose(terminal):
        from fourfall.screens.connect4.menu import Connect4Menu
        from fourfall.screens.connect4.puzzles.modes import DailyPuzzlePage

        screens.show(front_end, Connect4Menu, partial(DailyPuzzlePage, day=day))
    else:
        position, aim = daily.position, "wins" if daily.goal is Result.WIN else "holds the draw"
        print(f"The puzzle for {short_date(day)}\n\n{position.diagram()}")
        print(*range(1, position.rules.columns + 1))
        print(f"\nIt is {SYMBOLS[position.turn]}'s turn, and only one move {aim}.")
        print(f"For the answer: fourfall connect4 explain {position}")
