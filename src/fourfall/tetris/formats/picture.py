"""A game as text, as an array, and as SVG."""

from typing import TYPE_CHECKING, NamedTuple

from fourfall._support.drawing import BLOCKS, CELL, SLATE, WELL, framed
from fourfall.tetris.rules.falling import FallingPiece
from fourfall.tetris.rules.garbage import total
from fourfall.tetris.rules.pieces import KINDS, Cell, Piece
from fourfall.tetris.rules.setup import Setup
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import EMPTY, GARBAGE

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import NDArray

CODES = {mark: code for code, mark in enumerate((EMPTY, *KINDS, GARBAGE))}
# The held piece stands in a side panel on the left, and the next ones in another on the right.
CELL_PIXELS, SIDE_CELLS, PREVIEW_ROWS, MARGIN = 20, 5, 3, 0.5


class DrawnGame(NamedTuple):
    """The parts of a game that a picture shows. `falling` is None once the game is over."""

    setup: Setup
    snapshot: Snapshot
    falling: FallingPiece | None


def _rows(game: DrawnGame) -> list[str]:
    """The rows of the visible well, from the floor up."""
    setup, rows = game.setup, game.snapshot.stack.rows
    return [*rows, *[EMPTY * setup.columns] * setup.rows][: setup.rows]


def as_array(game: DrawnGame) -> "NDArray[int8]":
    import numpy as np

    marks = "".join(reversed(_rows(game))).translate(str.maketrans(CODES)).encode()
    return np.frombuffer(marks, np.int8).reshape(game.setup.rows, -1).copy()


def _notes(game: DrawnGame, queue: tuple[str, ...], score: int) -> list[str]:
    snapshot = game.snapshot
    notes = [
        f"Hold {snapshot.held or '-'}, next {' '.join(queue)}",
        f"Score {score:,}",
        f"Lines {snapshot.lines:,}",
    ]
    notes += [f"Garbage waiting {total(snapshot.waiting)}"] if snapshot.waiting else []
    return notes + (["Game over"] if game.falling is None else [])


def as_text(game: DrawnGame, queue: tuple[str, ...], score: int) -> str:
    """The falling piece is in lower case. The notes stand beside the top rows."""
    rows = [list(row) for row in _rows(game)]
    if game.falling:
        piece = game.falling.piece
        for x, y in piece.cells:
            if y < len(rows):
                rows[y][x] = piece.kind.lower()
    lines = [f"|{''.join(row)}|" for row in reversed(rows)] + [f"+{'-' * game.setup.columns}+"]
    beside = _notes(game, queue, score) + [""] * len(lines)
    return "\n".join(f"{line}  {note}".rstrip() for line, note in zip(lines, beside, strict=False))


def as_svg(game: DrawnGame, queue: tuple[str, ...]) -> str:
    columns, rows = game.setup.columns, game.setup.rows
    height = max(rows, PREVIEW_ROWS * len(queue))

    def block(mark: str, x: float, y: float, opacity: float = 1) -> str:
        left, top = (SIDE_CELLS + x) * CELL, (MARGIN + height - 1 - y) * CELL
        place = f'x="{left + 0.4:g}" y="{top + 0.4:g}" width="{CELL - 0.8}" height="{CELL - 0.8}"'
        return f'<rect {place} rx="1.5" fill="{BLOCKS[mark]}" fill-opacity="{opacity}"/>'

    def aside(kind: str, left: float, place: int) -> list[str]:
        bottom = height - PREVIEW_ROWS * place - 2
        return [block(kind, left + x, bottom + y) for x, y in _from_corner(kind)]

    corner = f'x="{SIDE_CELLS * CELL}" y="{(MARGIN + height - rows) * CELL:g}"'
    shapes = [f'<rect {corner} width="{columns * CELL}" height="{rows * CELL}" fill="{WELL}"/>']
    for y, row in enumerate(_rows(game)):
        shapes += [block(mark, x, y) for x, mark in enumerate(row) if mark != EMPTY]
    falling = game.falling
    for piece, opacity in ((falling.ghost, 0.25), (falling.piece, 1)) if falling else ():
        shapes += [block(piece.kind, x, y, opacity) for x, y in piece.cells if y < rows]
    for place, kind in enumerate(queue):
        shapes += aside(kind, columns + MARGIN, place)
    if held := game.snapshot.held:
        shapes += aside(held, MARGIN - SIDE_CELLS, 0)
    return framed(shapes, (columns + 2 * SIDE_CELLS, height + 2 * MARGIN), CELL_PIXELS, SLATE)


def _from_corner(kind: str) -> list[Cell]:
    piece = Piece(kind, "0", 0, 0)
    return [(x, y - piece.bottom) for x, y in piece.cells]
