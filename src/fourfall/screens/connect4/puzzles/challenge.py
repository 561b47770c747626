"""What a puzzle page asks, whether it came with the package or from the player's own game."""

from typing import NamedTuple

from fourfall.connect4 import Position, Reason, Result
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.screens.palette import Colour


class Challenge(NamedTuple):
    """`right` has the right columns for each of the player's moves. `replies` come in between."""

    name: str  # what the record knows it by
    position: Position
    goal: Result
    right: tuple[tuple[int, ...], ...]
    replies: tuple[int, ...] = ()
    theme: Reason | None = None
    about: str = ""
    starter: Colour = Colour.RED

    @classmethod
    def of(cls, puzzle: Puzzle, about: str = "") -> "Challenge":
        right, replies = tuple((column,) for column in puzzle.line[::2]), puzzle.line[1::2]
        return cls(puzzle.moves, puzzle.position, puzzle.goal, right, replies, puzzle.theme, about)
