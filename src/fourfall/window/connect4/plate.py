"""The board's place on screen, and its plate: one piece with real holes, drawn over the discs."""

from functools import lru_cache

from pygame import FRect
from pygame.math import clamp

from fourfall.connect4 import Rules
from fourfall.screens.palette import BOARD, darker, lighter
from fourfall.window import artwork
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Point, around

LARGEST_CELL = 104
# In hundredths of a cell.
BORDER, HOLE, DISC, CORNER = 18, 41, 43, 26
HOVER_ROWS = 0.95  # of room above the board, for the disc in hand
HOLLOW = "#0d1223"


class Plate:
    def __init__(self, canvas: Canvas, rules: Rules, room: FRect) -> None:
        self.rules = rules
        across, down = rules.columns + BORDER / 50, rules.rows + BORDER / 50
        self.size = canvas.snapped(min(room.w / across, room.h / (down + HOVER_ROWS), LARGEST_CELL))
        centre = room.move(0, self.size * HOVER_ROWS / 2).center
        self.rect = around(centre, across * self.size, down * self.size)
        self.grid = around(centre, rules.columns * self.size, rules.rows * self.size)
        self.hover_row = rules.rows + BORDER / 100 + 0.03

    def disc(self, column: float, row: float) -> FRect:
        centre = (
            self.grid.left + (column + 0.5) * self.size,
            self.grid.bottom - (row + 0.5) * self.size,
        )
        return around(centre, self.size * DISC / 50)

    def cell_at(self, at: Point) -> tuple[int, int]:
        """The nearest one."""
        column, row = (at[0] - self.grid.left) // self.size, (self.grid.bottom - at[1]) // self.size
        return int(clamp(column, 0, self.rules.columns - 1)), int(
            clamp(row, 0, self.rules.rows - 1)
        )

    def draw_back(self, canvas: Canvas) -> None:
        canvas.fill(self.grid, HOLLOW)

    def draw_front(self, canvas: Canvas) -> None:
        view = 100 * self.rules.columns + 2 * BORDER, 100 * self.rules.rows + 2 * BORDER
        canvas.svg(_markup(self.rules.columns, self.rules.rows), self.rect, view)


@lru_cache(maxsize=2)
def _markup(columns: int, rows: int) -> str:
    width, height = 100 * columns + 2 * BORDER, 100 * rows + 2 * BORDER
    centres = [
        (BORDER + 50 + 100 * c, BORDER + 50 + 100 * r) for c in range(columns) for r in range(rows)
    ]
    corner, half = f"a{CORNER} {CORNER} 0 0 1", f"a{HOLE} {HOLE} 0 0 0"
    edge = (
        f"M{CORNER} 0H{width - CORNER}{corner} {CORNER} {CORNER}V{height - CORNER}"
        f"{corner} -{CORNER} {CORNER}H{CORNER}{corner} -{CORNER} -{CORNER}V{CORNER}"
        f"{corner} {CORNER} -{CORNER}z"
    )
    holes = "".join(f"M{x - HOLE} {y}{half} {2 * HOLE} 0{half} -{2 * HOLE} 0z" for x, y in centres)
    lips = "".join(f"M{x - HOLE} {y}{half} {2 * HOLE} 0" for x, y in centres)
    brows = "".join(f"M{x + HOLE} {y}{half} -{2 * HOLE} 0" for x, y in centres)
    return (
        artwork.gradient("plate", lighter(BOARD, 0.07), darker(BOARD, 0.22), 0, height)
        + f'<path d="{edge}{holes}" fill="url(#plate)" fill-rule="evenodd"/>'
        f'<path d="{lips}" fill="none" stroke="{lighter(BOARD, 0.2)}" stroke-width="1.8"/>'
        f'<path d="{brows}" fill="none" stroke="{darker(BOARD, 0.4)}" stroke-width="2.4"/>'
    )
