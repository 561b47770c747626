"""A short tour in plain text. It runs the real code, and reads no input."""

from collections.abc import Callable
from textwrap import fill

from fourfall.connect4 import Board, Position, Progress, Solver, explain
from fourfall.console import analysis
from fourfall.dates import Date
from fourfall.screens.tetris import wording
from fourfall.tetris import Bot, Game
from fourfall.tetris.bot import solo

SHORT_GAME = (3, 4, 2, 4, 1, 2, 0)
PUZZLE, LESSON = "274552224131661", "4455"
BOT_PIECES = 60
COMMANDS = (
    ("fourfall", "play, alone or with a friend"),
    ("fourfall connect4 puzzle", "solve today's puzzle"),
    ("fourfall connect4 explain 4455", "see who wins, and why"),
    ("fourfall connect4 rate random", "rate an agent"),
    ("fourfall tetris --mode versus", "take on the bot"),
    ("fourfall date add today 10 workdays", "find a deadline"),
    ("fourfall connect4 --console", "play the classic assignment"),
    ("fourfall --help", "everything else"),
)


def run(on_progress: Callable[[Progress], None]) -> None:
    _heading("Connect Four: a short game")
    _short_game()
    _heading(f"Connect Four: perfect play after the moves {PUZZLE}")
    position, solver = Position.parse(PUZZLE), Solver()
    print(analysis.draw(position, solver.analyze(position, on_progress=on_progress)))
    _heading(f"Connect Four: the coach, after the moves {LESSON}")
    print(fill(explain(Position.parse(LESSON), solver=solver).text))
    _heading("Tetris: a seeded game")
    _tetris()
    _heading("Dates")
    _dates()
    _heading("Try these")
    width = max(len(command) for command, _ in COMMANDS)
    for command, purpose in COMMANDS:
        print(f"{command:{width}}   {purpose}")


def _heading(title: str) -> None:
    print(f"\n{title}\n{'=' * len(title)}\n", flush=True)


def _short_game() -> None:
    board = Board(6, 7)
    for ply, column in enumerate(SHORT_GAME):
        board.add_move(column, "XO"[ply % 2])
    board.print()
    winner = next(player for player in "XO" if board.wins_for(player))
    print(f"\nAfter columns {', '.join(map(str, SHORT_GAME))}, {winner} wins.")


def _tetris() -> None:
    game = Game(mode="zen", seed=1)
    achieved = solo.play(game, Bot().plan, BOT_PIECES)
    print(*(f"|{' '.join(row)}|" for row in game.stack), sep="\n")
    print(f"\nThe bot placed {wording.solo_result(achieved)}")


def _dates() -> None:
    crash, later = Date.parse("October 28, 1929"), Date(11, 1, 2004)
    print(f"{crash} was a {crash.day_of_week()}.")
    print(f"From then to {later} is {crash.diff(later):,} days, or {crash.span(later)}.")
    print(f"Ten working days after {later} is {later.plus('10 workdays')}.")
    invoice = Date.parse("25. November 2026")
    due = invoice.plus("30d", holidays=[Date(12, 25, 2026)], roll="forward")
    print(f"An invoice of {invoice} for 30 days falls on Christmas, so it is due on {due}.")
