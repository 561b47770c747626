"""The flashes and trails that follow a drop, a lock or a clear."""

from fourfall.play.palette import BLOCKS, TEXT, WELL, mix
from fourfall.play.tetris.effects import Effects
from fourfall.tetris import Clear, Event, EventKind
from fourfall.window.tetris.well import WellView
from fourfall.window.ui.canvas import Canvas

SPARKS_PER_CELL = 2
_WHITE_BLOCK = '<rect x="3" y="3" width="94" height="94" rx="15" fill="#fff"/>'


def draw_flashes(canvas: Canvas, well: WellView, effects: Effects) -> None:
    with canvas.clipped(well.rect):
        for event, age in effects.flashes():
            if event.kind is EventKind.HARD_DROPPED:
                _draw_trail(canvas, well, event, age)
            elif event.clear and event.clear.rows:
                _draw_clear(canvas, well, event.clear, age)
            elif event.clear:
                well.draw_cells(canvas, event.piece.cells, _WHITE_BLOCK, 0.55 - age)


def _draw_trail(canvas: Canvas, well: WellView, event: Event, age: float) -> None:
    for x, top in dict(sorted(event.piece.cells)).items():
        for rise in range(1, event.distance + 1):
            fade = (1 - rise / (event.distance + 1)) * (1 - age) ** 2
            canvas.light(well.cell(x, top + rise), BLOCKS[event.piece.kind], 0.26 * fade)


def _draw_clear(canvas: Canvas, well: WellView, clear: Clear, age: float) -> None:
    """The rows have already gone, so their flash thins out quickly to show what is there now."""
    for y in clear.rows:
        bar = well.cell(0, y).union(well.cell(well.columns - 1, y))
        thickness = max(1 - 2 * age, 0) ** 2
        if thickness:
            canvas.fill(bar.inflate(0, -bar.h * (1 - thickness)), mix(TEXT, WELL, age))
        for index in range(well.columns * SPARKS_PER_CELL):
            drift = (index * 7 + y * 3) % 5 - 2  # scattered, yet the same in every frame
            spark = well.cell(index / SPARKS_PER_CELL - 0.25, y + drift * age * 0.6)
            canvas.svg(_WHITE_BLOCK, spark.scale_by(0.16), alpha=1 - age)
