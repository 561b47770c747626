"""The ways that look different. Many orders of the same placements give one picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfall.tetris.moves.perfect import Finder, Problem, Step
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.stack import EMPTY, GARBAGE

Rows = tuple[str, ...]


class Tiling(NamedTuple):
    """The well from the top down, as if no row vanished, and one order that plays it."""

    rows: Rows
    steps: tuple[Step, ...]


def tilings(
    finder: Finder, stack: Sequence[str], queue: str, held: str | None, lines: int
) -> Iterator[Tiling]:
    """Each picture once. Blocks that were already there are drawn as garbage."""
    seen: set[tuple[Rows, Problem | None]] = set()

    def walk(rows: Rows, problem: Problem, steps: tuple[Step, ...]) -> Iterator[Tiling]:
        key = rows, problem if problem.well else None
        if key in seen:
            return
        seen.add(key)
        if not problem.well:
            yield Tiling(rows, steps)
            return
        for step, rest in finder.steps(problem):
            yield from walk(_with_piece(rows, step.piece), rest, (*steps, step))

    if start := finder.begin(stack, queue, held, lines):
        blocks = ["".join(EMPTY if cell == EMPTY else GARBAGE for cell in row) for row in stack]
        yield from walk((*[EMPTY * start.columns] * lines, *blocks)[-lines:], start, ())


def _with_piece(rows: Rows, piece: Piece) -> Rows:
    """The piece's own rows do not count the full ones."""
    drawn = list(rows)
    open_rows = [index for index in reversed(range(len(rows))) if EMPTY in rows[index]]
    for x, y in piece.cells:
        row = drawn[open_rows[y]]
        drawn[open_rows[y]] = row[:x] + piece.kind + row[x + 1 :]
    return tuple(drawn)
