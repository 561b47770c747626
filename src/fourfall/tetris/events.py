"""What a game reports, for front ends to make effects and sounds from."""

from enum import StrEnum
from typing import NamedTuple

from fourfall.tetris.pieces import Piece
from fourfall.tetris.scoring import Clear


class EventKind(StrEnum):
    SHIFTED = "shifted"
    TURNED = "turned"
    HELD = "held"
    HARD_DROPPED = "hard_dropped"
    LOCKED = "locked"
    LEVELLED_UP = "levelled_up"
    WELL_EMPTIED = "well_emptied"  # topping out in Zen
    ENDED = "ended"
    GARBAGE_ROSE = "garbage_rose"


class Ending(StrEnum):
    BLOCK_OUT = "block_out"
    LOCK_OUT = "lock_out"
    GOAL = "goal"
    TIME_UP = "time_up"
    PUSHED_OUT = "pushed_out"  # by garbage


class Event(NamedTuple):
    """`piece` is the piece just afterwards. A lock has a `clear`.

    A hard drop has a `distance` in rows, and so has garbage that rose.
    """

    kind: EventKind
    time: int
    piece: Piece
    distance: int = 0
    clear: Clear | None = None
