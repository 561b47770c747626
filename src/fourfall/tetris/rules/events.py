"""What a game reports, for front ends to make effects and sounds from."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.scoring import Clear

EVENTS_PER_PAGE = 256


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


class EventQueue:
    """The events that have not been taken. Older ones are kept in pages, which copies share."""

    def __init__(self, pages: tuple[tuple[Event, ...], ...] = (), recent: Iterable[Event] = ()):
        self._pages, self._recent = pages, list(recent)

    def copy(self) -> "EventQueue":
        return EventQueue(self._pages, self._recent)

    def __iter__(self) -> Iterator[Event]:
        return chain(*self._pages, self._recent)

    def add(self, event: Event) -> None:
        if len(self._recent) == EVENTS_PER_PAGE:
            self._pages, self._recent = (*self._pages, tuple(self._recent)), []
        self._recent.append(event)

    def take(self) -> list[Event]:
        events = list(self) if self._pages else self._recent
        self._pages, self._recent = (), []
        return events
