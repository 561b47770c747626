"""A game as text, and as an array."""

from typing import TYPE_CHECKING

from fourfall.tetris.engine import Engine
from fourfall.tetris.garbage import total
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


def _notes(engine: Engine, queue: tuple[str, ...], score: int) -> list[str]:
    snapshot = engine.snapshot
    notes = [
        f"Hold {snapshot.held or '-'}, next {' '.join(queue)}",
        f"Score {score:,}",
        f"Lines {snapshot.lines:,}",
    ]
    notes += [f"Garbage waiting {total(snapshot.waiting)}"] if snapshot.waiting else []
    return notes + (["Game over"] if engine.ending else [])


def as_text(engine: Engine, queue: tuple[str, ...], score: int) -> str:
    """The falling piece is in lower case. The notes stand beside the top rows."""
    rows, piece = [list(row) for row in _rows(engine)], engine.falling.piece
    for x, y in piece.cells if engine.ending is None else ():
        if y < len(rows):
            rows[y][x] = piece.kind.lower()
    lines = [f"|{''.join(row)}|" for row in reversed(rows)] + [f"+{'-' * engine.setup.columns}+"]
    beside = _notes(engine, queue, score) + [""] * len(lines)
    return "\n".join(f"{line}  {note}".rstrip() for line, note in zip(lines, beside, strict=False))
