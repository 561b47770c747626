"""The order of the pieces: all seven, shuffled, again and again."""

import random
import threading
from collections.abc import Iterable
from functools import cache
from operator import index
from typing import NamedTuple

from fourfall._support.checks import quoted

Cell = tuple[int, int]

STATES = ("0", "R", "2", "L")  # clockwise
CLOCKWISE, HALF, ANTICLOCKWISE = 1, 2, 3

# Each piece turns inside a square box, drawn here in state 0.
_PICTURES = {
    "I": ("....", "####", "....", "...."),
    "O": ("##", "##"),
    "T": (".#.", "###", "..."),
    "S": (".##", "##.", "..."),
    "Z": ("##.", ".##", "..."),
    "J": ("#..", "###", "..."),
    "L": ("..#", "###", "..."),
}
KINDS = tuple(_PICTURES)
BOX = {kind: len(picture) for kind, picture in _PICTURES.items()}

# The offsets that a turn from one state to another tries, in order.
_KICKS = {
    "0R": ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    "R0": ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    "R2": ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    "2R": ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    "2L": ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    "L2": ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    "L0": ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    "0L": ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    "02": ((0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
    "20": ((0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
    "RL": ((0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
    "LR": ((0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
}
_I_KICKS = {
    "0R": ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    "R0": ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    "R2": ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    "2R": ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    "2L": ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    "L2": ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    "L0": ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    "0L": ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    "02": ((0, 0), (0, 1)),
    "20": ((0, 0), (0, -1)),
    "RL": ((0, 0), (1, 0)),
    "LR": ((0, 0), (-1, 0)),
}


def _shapes(kind: str) -> dict[str, tuple[Cell, ...]]:
    rows = enumerate(reversed(_PICTURES[kind]))
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"]
    shapes = {}
    for state in STATES:
        shapes[state] = tuple(sorted(cells))
        cells = [(y, BOX[kind] - 1 - x) for x, y in cells]
    return shapes


SHAPES = {kind: _shapes(kind) for kind in KINDS}
LOWEST = {kind: {s: min(y for _, y in SHAPES[kind][s]) for s in STATES} for kind in KINDS}


class Piece(NamedTuple):
    """A piece of one kind in one state of turning. (x, y) is the bottom left of its box."""

    kind: str
    state: str
    x: int
    y: int

    @classmethod
    def from_cells(cls, kind: str, state: str, cells: Iterable[Cell]) -> "Piece":
        """The piece that fills these cells. `state` is "0", "R", "2" or "L"."""
        check_shape(kind, state)
        try:
            wanted = {(index(x), index(y)) for x, y in cells}
        except (TypeError, ValueError):
            raise ValueError(f"cells must be pairs of whole numbers, not {quoted(cells)}") from None
        (x, y), (box_x, box_y) = min(wanted, default=(0, 0)), SHAPES[kind][state][0]
        piece = cls(str(kind), str(state), x - box_x, y - box_y)
        if piece.cells != wanted:
            raise ValueError(f"{sorted(wanted)} is not the shape of {kind} in state {state}")
        return piece

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset((self.x + x, self.y + y) for x, y in SHAPES[self.kind][self.state])

    @property
    def bottom(self) -> int:
        """The row of its lowest cell."""
        return self.y + LOWEST[self.kind][self.state]


@cache
def picture_of(kind: str) -> tuple[str, ...]:
    """As it spawns, in rows from the top, with its letter for a block and "." for a gap."""
    return tuple(row.replace("#", kind) for row in _PICTURES[kind] if "#" in row)


def check_shape(kind: str, state: str = STATES[0]) -> None:
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"{quoted(kind)} is not a piece; they are {', '.join(KINDS)}")
    if not isinstance(state, str) or state not in STATES:
        raise ValueError(f"{quoted(state)} is not a state; they are {', '.join(map(repr, STATES))}")


def turned_state(state: str, quarters: int) -> str:
    return STATES[(STATES.index(state) + quarters) % len(STATES)]


def kicks(kind: str, before: str, after: str) -> tuple[Cell, ...]:
    return (_I_KICKS if kind == "I" else _KICKS)[before + after]


class Bag:
    """An endless sequence, which starts with any pieces that were set by hand.

    Dealing does not change what it holds, so the copies of a game share one bag.
    """

    def __init__(self, seed: int, first: str = "") -> None:
        self._seed, self._first = seed, first
        self._random = random.Random(seed).random  # the one stream that Python keeps stable
        self._known = list(first)
        self._shuffling = threading.Lock()

    def __reduce__(self) -> tuple[type["Bag"], tuple[int, str]]:
        return Bag, (self._seed, self._first)

    def deal(self, start: int, count: int) -> tuple[str, ...]:
        while len(self._known) < start + count:
            with self._shuffling:
                left = list(KINDS)
                while left:
                    self._known.append(left.pop(int(self._random() * len(left))))
        return tuple(self._known[start : start + count])
