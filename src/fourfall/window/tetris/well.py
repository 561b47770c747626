"""Draw the well and what is in it."""

from collections.abc import Iterable

from pygame import FRect

from fourfall.play.palette import BLOCKS, LINE, WELL, lighter, mix
from fourfall.storage.settings import Settings
from fourfall.tetris import Game
from fourfall.tetris.pieces import SHAPES, STATES, Cell
from fourfall.tetris.stack import EMPTY, GARBAGE, SPAWN_ROWS
from fourfall.window import artwork
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Point, around

LARGEST_CELL = 44
RIM = 6
GRID = mix(WELL, LINE, 0.36)


class WellView:
    """Where the well is on screen. Its cells are whole pixels, so that the grid is even."""

    def __init__(self, canvas: Canvas, game: Game, room: FRect) -> None:
        self.rows, self.columns = game.rows, game.columns
        self.size = canvas.snapped(min(room.h / game.rows, room.w / game.columns, LARGEST_CELL))
        self.rect = around(room.center, self.size * game.columns, self.size * game.rows)
        self.rect.topleft = canvas.snapped(self.rect.left), canvas.snapped(self.rect.top)
        self.frame = self.rect.inflate(2 * RIM, 2 * RIM)

    def cell(self, x: float, y: float) -> FRect:
        top = self.rect.bottom - (y + 1) * self.size
        return FRect(self.rect.left + x * self.size, top, self.size, self.size)

    def draw_empty(self, canvas: Canvas) -> None:
        canvas.backdrop((self.rows, self.columns), self.frame, lambda: self._draw_grid(canvas))

    def _draw_grid(self, canvas: Canvas) -> None:
        canvas.box(self.frame, WELL, 12)
        canvas.box(self.frame, LINE, 12, outline=1)
        field_top = self.rect.top + SPAWN_ROWS * self.size
        canvas.box(
            FRect(self.rect.topleft, (self.rect.w, field_top - self.rect.top)),
            lighter(WELL, 0.015),
            6,
        )
        for x in range(1, self.columns):
            canvas.rule(
                FRect(self.cell(x, 0).left, field_top, 0, self.rect.bottom - field_top), GRID
            )
        for y in range(self.rows - SPAWN_ROWS - 1):
            canvas.rule(FRect(self.rect.left, self.cell(0, y).top, self.rect.w, 0), GRID)
        for x in range(2, int(self.rect.w) - 4, 8):
            canvas.rule(FRect(self.rect.left + x, field_top, 4, 0), lighter(LINE, 0.06))

    def draw_game(self, canvas: Canvas, game: Game, settings: Settings) -> None:
        size, (left, top) = self.size, self.cell(0, 0).topleft
        blocks = (
            (artwork.block(kind, settings.patterns), left + x * size, top - y * size)
            for y, row in enumerate(game.stack[::-1][: self.rows])
            for x, kind in enumerate(row)
            if kind != EMPTY
        )
        canvas.tiles(size, blocks)
        if game.over:
            return
        kind = game.piece.kind
        if settings.ghost:
            self.draw_cells(canvas, game.ghost.cells, artwork.block_outline(BLOCKS[kind]))
        with canvas.clipped(self.rect):
            for x, y in game.piece.cells:
                canvas.glow(self.cell(x, y), BLOCKS[kind], self.size, 0.2)
        self.draw_cells(canvas, game.piece.cells, artwork.block(kind, settings.patterns))

    def draw_cells(
        self, canvas: Canvas, cells: Iterable[Cell], sprite: str, alpha: float = 1
    ) -> None:
        for x, y in cells:
            if y < self.rows:
                canvas.svg(sprite, self.cell(x, y), alpha=alpha)


def draw_loose_piece(
    canvas: Canvas, kind: str, centre: Point, size: float, patterns: bool, *, grey: bool = False
) -> None:
    """A piece outside the well, as in the hold and the previews."""
    size, cells = canvas.snapped(size), SHAPES[kind][STATES[0]]
    middle_x, middle_y = ((min(axis) + max(axis)) / 2 for axis in zip(*cells, strict=True))
    left, top = centre[0] - (middle_x + 0.5) * size, centre[1] + (middle_y - 0.5) * size
    block = artwork.block(GARBAGE if grey else kind, patterns)
    canvas.tiles(size, ((block, left + x * size, top - y * size) for x, y in cells))
