"""The size of the board, the length of a winning line, and the two players."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from fourfall._support.checks import quoted, whole_number
from fourfall.connect4.errors import RulesError

MAX_SIDE = 32
MIN_CONNECT, MAX_CONNECT = 2, 16

Cell = tuple[int, int]
"""A column from the left and a row from the bottom, both counted from 0."""


def two_indexes(cell: tuple[int, int], order: str) -> tuple[int, int]:
    """What was written between square brackets, which must be a pair in the given `order`."""
    try:
        one, other = cell
    except (TypeError, ValueError):
        raise ValueError(f"a cell is written [{order}], not [{quoted(cell)}]") from None
    return one, other


class Player(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def opponent(self) -> "Player":
        return Player.SECOND if self is Player.FIRST else Player.FIRST


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A board of 1 to 32 columns and rows, on which `connect` discs in a line win."""

    columns: int = 7
    rows: int = 6
    connect: int = 4

    def __post_init__(self) -> None:
        for name, lowest, highest in (
            ("columns", 1, MAX_SIDE),
            ("rows", 1, MAX_SIDE),
            ("connect", MIN_CONNECT, MAX_CONNECT),
        ):
            checked = whole_number(name, getattr(self, name), lowest, highest, RulesError)
            object.__setattr__(self, name, checked)

    @cached_property
    def cells(self) -> int:
        return self.columns * self.rows

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}, connect {self.connect}"


STANDARD = Rules()


MIN_PLAYABLE_SIDE, MAX_PLAYABLE_SIDE = 4, 15


def playable_side(name: str, length: int) -> int:
    return whole_number(name, length, MIN_PLAYABLE_SIDE, MAX_PLAYABLE_SIDE, RulesError)


def playable(rules: Rules) -> Rules:
    """`rules`, if a game can be played and won with them."""
    longest = max(playable_side("rows", rules.rows), playable_side("columns", rules.columns))
    if rules.connect > longest:
        raise RulesError(f"a line of {rules.connect} does not fit on {rules.columns}x{rules.rows}")
    return rules
