"""An outline: pieces that are drawn in a well, to be built over."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fourfall.tetris.rules.pieces import Cell, Piece
from fourfall.tetris.rules.stack import EMPTY, Stack


class Shape(NamedTuple):
    """The cells of one kind of piece. A row that is cleared first may lie between them."""

    kind: str
    cells: frozenset[Cell]

    @classmethod
    def of(cls, piece: Piece) -> "Shape":
        return cls(piece.kind, piece.cells)


Outline = tuple[Shape, ...]


def outline_of_rows(rows: Sequence[str]) -> Outline:
    """A shape for each letter in the rows, which run from the top down."""
    cells: dict[str, set[Cell]] = {}
    for y, row in enumerate(reversed(rows)):
        for x, mark in enumerate(row):
            if mark != EMPTY:
                cells.setdefault(mark, set()).add((x, y))
    return tuple(Shape(kind, frozenset(each)) for kind, each in cells.items())


def outline_of_pieces(stack: Stack, pieces: Iterable[Piece]) -> Iterator[Shape]:
    """Where pieces that are placed in order would lie if no row vanished in between."""
    heights = list(range(stack.well.height))
    for piece in pieces:
        yield Shape(piece.kind, frozenset((x, heights[y]) for x, y in piece.cells))
        stack, cleared = stack.with_piece(piece)
        for y in reversed(cleared):
            heights.append(heights[-1] + 1)
            del heights[y]


def left_to_build(outline: Outline, turns: Iterable[tuple[Stack, Piece]]) -> Outline:
    """What these placements have not covered. It sinks with the rows that they clear."""
    for stack, piece in turns:
        if not outline:
            break
        cleared, covered = stack.with_piece(piece)[1], piece.cells
        sunk = (Shape(kind, _sunk(cells - covered, cleared)) for kind, cells in outline)
        outline = tuple(shape for shape in sunk if shape.cells)
    return outline


def _sunk(cells: frozenset[Cell], cleared: tuple[int, ...]) -> frozenset[Cell]:
    return frozenset((x, y - sum(row < y for row in cleared)) for x, y in cells if y not in cleared)
