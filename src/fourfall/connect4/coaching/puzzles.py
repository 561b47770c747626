"""The puzzles that come with the package. `scripts/mine_puzzles.py` makes their file."""

import hashlib
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from fourfall.connect4.coaching.reasons import Reason
from fourfall.connect4.game.position import Position
from fourfall.connect4.solving.verdict import Result

FILE_NAME = "puzzles.txt"
DAILY_DIFFICULTIES = range(2, 5)


class Puzzle(NamedTuple):
    """A 7x6 position in which only one move reaches the `goal`, a win or a draw.

    In `line`, the player's moves alternate with the best defence. Each of them is the only one that
    keeps the result, and after the last one the game is won, or `proof_in` can read the reason off
    the board. `difficulty` is the number of computer levels that get it wrong.
    """

    moves: str
    line: tuple[int, ...]
    goal: Result
    theme: Reason
    difficulty: int

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        moves, line, goal, theme, difficulty = text.split()
        columns = tuple(int(digit) - 1 for digit in line)
        return cls(moves, columns, Result(goal), Reason(theme), int(difficulty))

    def __str__(self) -> str:
        """Its line in the file, where columns count from 1."""
        line = "".join(str(column + 1) for column in self.line)
        return f"{self.moves} {line} {self.goal} {self.theme} {self.difficulty}"

    @property
    def position(self) -> Position:
        return Position.parse(self.moves)


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    text = (files(__package__) / FILE_NAME).read_text(encoding="ascii")
    return tuple(map(Puzzle.parse, text.splitlines()))


def daily_puzzle(day: date) -> Puzzle:
    """It depends on the date alone, and no puzzle repeats until all have been used."""
    order = _daily_order()
    return order[day.toordinal() % len(order)]


@cache
def _daily_order() -> list[Puzzle]:
    """Shuffled by a hash, since `random` may shuffle differently in another version of Python."""
    suitable = (puzzle for puzzle in all_puzzles() if puzzle.difficulty in DAILY_DIFFICULTIES)
    return sorted(suitable, key=lambda puzzle: hashlib.sha256(puzzle.moves.encode()).digest())
