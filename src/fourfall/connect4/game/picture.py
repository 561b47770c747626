"""A position as SVG. A ring and a diamond tell the discs apart without their colours."""

from collections.abc import Sequence

from fourfall._support.drawing import BOARD, CELL, RED, WELL, YELLOW, framed
from fourfall.connect4.game.rules import Cell

CELL_PIXELS, BORDER = 40, 0.2
_INK = 'stroke="#000" stroke-opacity=".42"'
_BY_CODE = (
    f'<circle r="4.1" fill="{WELL}"/>',
    f'<circle r="4.1" fill="{RED}"/><circle r="1.2" fill="none" {_INK} stroke-width=".7"/>',
    f'<circle r="4.1" fill="{YELLOW}"/><path d="M0-1.6 1.6 0 0 1.6-1.6 0z" fill-opacity=".42"/>',
)
_RING = '<circle r="4.2" fill="none" stroke="#fff" stroke-width=".7"/>'


def as_svg(rows: Sequence[Sequence[int]], line: frozenset[Cell]) -> str:
    """`rows` are from the top. The cells of a winning `line` get a ring."""
    shapes = (
        f'<g transform="translate({(x + 0.5 + BORDER) * CELL:g} {(y + 0.5 + BORDER) * CELL:g})">'
        f"{_BY_CODE[code]}{_RING * ((x, len(rows) - 1 - y) in line)}</g>"
        for y, row in enumerate(rows)
        for x, code in enumerate(row)
    )
    return framed(shapes, (len(rows[0]) + 2 * BORDER, len(rows) + 2 * BORDER), CELL_PIXELS, BOARD)
