"""A game as text, and as an array."""

from typing import TYPE_CHECKING

from fourfall.tetris.engine import Engine
from fourfall.tetris.pieces import KINDS
from fourfall.tetris.stack import EMPTY, GARBAGE

if TYPE_CHECKING:
    from numpy import int8
    from numpy.typing import NDArray

CODES = {mark: code for code, mark in enumerate((EMPTY, *KINDS, GARBAGE))}


def _rows(engine: Engine) -> list[str]:
    """Of the well that is drawn, from the floor up."""
    setup, rows = engine.setup, engine.snapshot.stack.rows
    return [*rows, *[EMPTY * setup.columns] * setup.rows][: setup.rows]


def as_array(engine: Engine) -> "NDArray[int8]":
    import numpy as np

    marks = "".join(reversed(_rows(engine))).translate(str.maketrans(CODES)).encode()
    return np.frombuffer(marks, np.int8).reshape(engine.setup.rows, -1).copy()


def as_text(engine: Engine, notes: list[str]) -> str:
    """The falling piece is in lower case. The notes stand beside the top rows."""
    rows, piece = [list(row) for row in _rows(engine)], engine.falling.piece
    for x, y in piece.cells if engine.ending is None else ():
        if y < len(rows):
            rows[y][x] = piece.kind.lower()
    lines = [f"|{''.join(row)}|" for row in reversed(rows)] + [f"+{'-' * engine.setup.columns}+"]
    beside = notes + [""] * len(lines)
    return "\n".join(f"{line}  {note}".rstrip() for line, note in zip(lines, beside, strict=False))
