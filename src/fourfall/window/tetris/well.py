"""Draw the well and what is in it."""

from collections.abc import Iterable

from pygame import FRect

from fourfall.screens.palette import BLOCKS, LINE, WELL, lighter, mix
from fourfall.storage.settings import Settings
from fourfall.tetris import Game
from fourfall.tetris.rules.pieces import Cell, picture_of
from fourfall.tetris.rules.stack import SPAWN_ROWS
from fourfall.window import artwork
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, Point, around

LARGEST_CELL = 44
RIM, RADIUS = 6, 12
OUTLINE = 0.1  # of a cell
SIDES = ((-1, 0), (1, 0), (0, 1), (0, -1))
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
        canvas.backdrop((self.rows, self.columns), self.frame, lambda: self.draw_grid(canvas))

    def draw_grid(self, canvas: Canvas) -> None:
        canvas.box(self.frame, WELL, RADIUS)
        canvas.box(self.frame, LINE, RADIUS, outline=1)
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

    def cell_at(self, at: Point) -> Cell:
        return int((at[0] - self.rect.left) // self.size), int(
            (self.rect.bottom - at[1]) // self.size
        )

    def draw_game(self, canvas: Canvas, game: Game, settings: Settings, grey_rows: int = 0) -> None:
        for y, row in enumerate(game.stack[::-1][: self.rows]):
            blocks = artwork.blocks(row, settings.patterns, is_grey=y < grey_rows)
            canvas.mosaic((blocks,), self.size, self.cell(0, y).topleft)
        if game.over or grey_rows:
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

    def draw_outline(
        self, canvas: Canvas, cells: frozenset[Cell], colour: str, depth: int = 0
    ) -> None:
        """One line round a whole piece. A larger `depth` lies further in, so that several show."""
        thickness = canvas.snapped(self.size * OUTLINE)
        for x, y in cells:
            core = self.cell(x, y).inflate(-2 * depth * thickness, -2 * depth * thickness)
            for dx, dy in SIDES if y < self.rows else ():
                if (x + dx, y + dy) not in cells:
                    canvas.fill(self._edge(cells, (x, y), core, (dx, dy), thickness), colour)

    def _edge(
        self, cells: frozenset[Cell], at: Cell, core: FRect, side: Cell, thickness: float
    ) -> FRect:
        """It runs on to meet the next edge: straight on, or round an inner corner."""
        (x, y), (dx, dy) = at, side
        gap, edge = (self.size - core.w) / 2, core.copy()
        for ax, ay in ((dy, dx), (-dy, -dx)):
            if (x + ax, y + ay) in cells:
                reach = 2 * gap + thickness if (x + ax + dx, y + ay + dy) in cells else gap + 1
                edge.union_ip(core.move(ax * reach, -ay * reach))
        flow = Flow(edge)
        return {(-1, 0): flow.left, (1, 0): flow.right, (0, 1): flow.take, (0, -1): flow.bottom}[
            side
        ](thickness)


def draw_loose_piece(
    canvas: Canvas, kind: str, centre: Point, size: float, patterns: bool, *, grey: bool = False
) -> None:
    """A piece outside the well, as in the hold and the previews."""
    size = canvas.snapped(size)
    rows = tuple(artwork.blocks(row, patterns, is_grey=grey) for row in picture_of(kind))
    canvas.mosaic(rows, size, around(centre, size * len(rows[0]), size * len(rows)).topleft)
