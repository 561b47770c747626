"""A perfect clear as the finder sees it, and what rules one out before any search."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfall._support.checks import quoted, whole_number
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.setup import COLUMNS
from fourfall.tetris.rules.stack import EMPTY

USUAL_LINES, MOST_LINES, MOST_CELLS, CELLS = 4, 6, 60, 4
UNLIMITED = 1 << 62  # nodes


class Step(NamedTuple):
    """Where a piece rests, on the stack as it then is, and whether a hold comes first."""

    piece: Piece
    holds: bool


class Problem(NamedTuple):
    """What is left to do."""

    well: int  # a bit for each empty cell below the line, from the bottom left
    columns: int
    queue: str  # from the falling piece on
    held: str
    can_hold: bool

    @property
    def pieces(self) -> int:
        """How many it takes."""
        return self.well.bit_count() // CELLS

    def choices(self) -> Iterator[tuple[str, bool, "Problem"]]:
        """Each kind that can be played now, whether that takes a hold, and the pieces after it."""
        well, columns, queue, held, can_hold = self
        falling, rest = queue[:1], queue[1:]
        if falling:
            yield falling, False, Problem(well, columns, rest, held, True)
        incoming, rest = (held, rest) if held else (rest[:1], rest[1:])
        if can_hold and incoming and incoming != falling:
            yield incoming, True, Problem(well, columns, rest, falling, True)


def empty_cells(rows: Sequence[str], lines: int, columns: int) -> int:
    """The `well` of a `Problem`, from rows that run from the top down."""
    digits = "".join("01"[cell == EMPTY] for row in rows[-lines:] for cell in reversed(row))
    return int(digits.rjust(lines * columns, "1"), 2)


def obstacle(rows: Sequence[str], lines: int, pieces: int, columns: int = COLUMNS) -> str | None:
    """Why so many pieces cannot make the clear, whatever they are. None if they might."""
    lines = whole_number("lines", lines, 1, MOST_LINES)
    if isinstance(rows, str) or not all(isinstance(r, str) and len(r) == columns for r in rows):
        raise ValueError(f"the stack must be rows of {columns} cells, not {quoted(rows)}")
    if lines * columns > MOST_CELLS:
        raise ValueError(
            f"the finder takes at most {MOST_CELLS} cells, and {lines} lines of {columns} columns"
            f" have {lines * columns}"
        )
    if any(row.strip(EMPTY) for row in rows[:-lines]):
        return f"the stack has blocks above line {lines}"
    if any(EMPTY not in row for row in rows):
        return "the stack has a full row, which would already have been cleared"
    cells = empty_cells(rows, lines, columns).bit_count()
    if cells % CELLS:
        return f"the {cells} empty cells up to line {lines} are not a multiple of four"
    if pieces < cells // CELLS:
        return f"a clear up to line {lines} takes {cells // CELLS} pieces, not {pieces}"
    return None
