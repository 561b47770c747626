"""The blocks that have come to rest in a well."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from fourfall.tetris.rules.pieces import (
    BOX,
    KINDS,
    LOWEST,
    SHAPES,
    STATES,
    Piece,
    kicks,
    turned_state,
)

EMPTY, GARBAGE = ".", "#"
SPAWN_ROWS = 2
HIDDEN_ROWS = 18  # above the well that is drawn; they hold blocks like any other row
MARGIN = 4  # of solid cells all round, deeper than any kick reaches
_BINARY = str.maketrans(dict.fromkeys((*KINDS, GARBAGE), "1") | {EMPTY: "0"})


class Well:
    """One size of well. A set of its cells is an integer, row after row with walls between."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.field_rows, self.height = rows - SPAWN_ROWS, rows + HIDDEN_ROWS
        self.stride = columns + MARGIN
        self.origin = MARGIN * self.stride + MARGIN
        inside = sum(((1 << columns) - 1) * self.bit(0, y) for y in range(self.height))
        self.walls = (self.bit(0, self.height + MARGIN) - 1) ^ inside
        self.masks = {
            kind: {s: sum(1 << y * self.stride + x for x, y in SHAPES[kind][s]) for s in STATES}
            for kind in KINDS
        }

    def __reduce__(self) -> tuple[Callable[[int, int], "Well"], tuple[int, int]]:
        return well_of, (self.rows, self.columns)

    def bit(self, x: int, y: int) -> int:
        return 1 << self.origin + y * self.stride + x

    def bits(self, piece: Piece) -> int:
        kind, state, x, y = piece
        return self.masks[kind][state] << self.origin + y * self.stride + x

    def spawn(self, kind: str) -> Piece:
        """Centred, rounding to the left, with its lowest cells just above the field."""
        state = STATES[0]
        return Piece(
            kind, state, (self.columns - BOX[kind]) // 2, self.field_rows - LOWEST[kind][state]
        )


@cache
def well_of(rows: int, columns: int) -> Well:
    return Well(rows, columns)


class Stack(NamedTuple):
    """Immutable. `rows` run from the floor up to the highest block; `solid` has the walls too."""

    well: Well
    rows: tuple[str, ...]
    solid: int

    @classmethod
    def of(cls, well: Well, rows: Sequence[str] = ()) -> "Stack":
        wall = "0" * MARGIN
        digits = wall.join(row[::-1].translate(_BINARY) for row in reversed(rows))
        blocks = int(digits or "0", 2) << well.origin
        return cls(well, tuple(rows), well.walls | blocks)

    @property
    def is_empty(self) -> bool:
        return self.solid == self.well.walls

    def is_solid(self, x: int, y: int) -> bool:
        return bool(self.solid & self.well.bit(x, y))

    def fits(self, piece: Piece) -> bool:
        return not self.solid & self.well.bits(piece)

    def room_below(self, piece: Piece) -> int:
        """How many rows a piece can fall."""
        rows = max(piece.bottom - len(self.rows), 0)
        stride = self.well.stride
        bits = self.well.bits(piece) >> rows * stride
        while not self.solid & (bits := bits >> stride):
            rows += 1
        return rows

    def turned(self, piece: Piece, quarters: int) -> tuple[Piece, int] | None:
        """The piece after a clockwise turn, and the index of the kick that made it fit."""
        state = turned_state(piece.state, quarters)
        for index, (dx, dy) in enumerate(kicks(piece.kind, piece.state, state)):
            candidate = Piece(piece.kind, state, piece.x + dx, piece.y + dy)
            if self.fits(candidate):
                return candidate, index
        return None

    def lifted(self, rows: Sequence[str]) -> "Stack | None":
        """With rows that come in from below, one after another. None if a block is pushed out."""
        lifted = [*reversed(rows), *self.rows]
        if any(row.strip(EMPTY) for row in lifted[self.well.height :]):
            return None
        return Stack.of(self.well, lifted[: self.well.height])

    def with_piece(self, piece: Piece) -> tuple["Stack", tuple[int, ...]]:
        """The stack after a piece locks, and the full rows that vanished."""
        rows = list(self.rows)
        for x, y in piece.cells:
            rows += [EMPTY * self.well.columns] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + piece.kind + rows[y][x + 1 :]
        full = tuple(y for y, row in enumerate(rows) if EMPTY not in row)
        if full:
            return Stack.of(self.well, [row for row in rows if EMPTY in row]), full
        return Stack(self.well, tuple(rows), self.solid | self.well.bits(piece)), full
