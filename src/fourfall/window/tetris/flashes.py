"""What moves in a well: the flashes after a drop, a lock or a clear, and the ending."""

from pygame import FRect

from fourfall.screens.palette import BAD, BLOCKS, GOOD, TEXT, WELL, mix
from fourfall.screens.tetris.effects import Effects
from fourfall.screens.tetris.round import Moment
from fourfall.storage.settings import Settings
from fourfall.tetris import Clear, Event, EventKind, Game
from fourfall.window import artwork
from fourfall.window.tetris.well import RADIUS, WellView
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import around, rows
from fourfall.window.ui.theme import FIGURE, GAP

SPARKS_PER_CELL = 2
TRAIL_ROWS, TRAIL_STRENGTHS = 14, 6
SWEEP_ROWS, BANNER_HEIGHT = 7, 64
_WHITE_BLOCK = '<rect x="3" y="3" width="94" height="94" rx="15" fill="#fff"/>'


def draw_play(
    canvas: Canvas,
    well: WellView,
    game: Game,
    settings: Settings,
    effects: Effects,
    moment: Moment | None = None,
) -> None:
    """A lost stack turns grey from the floor up, and a light sweeps up a well that has won."""
    share = 1 if settings.reduced_motion or not moment else moment.share
    grey_rows = 1 + int(share * well.rows) if moment and not moment.is_win else 0
    if moment and moment.is_win:
        _draw_sweep(canvas, well, share)
    for event, age in () if settings.reduced_motion else effects.flashes():
        if event.kind is EventKind.HARD_DROPPED and event.distance:
            _draw_trail(canvas, well, event, age)
    well.draw_game(canvas, game, settings, grey_rows)
    if not settings.reduced_motion:
        _draw_flashes(canvas, well, effects)


def draw_banner(canvas: Canvas, well: WellView, words: str, moment: Moment) -> None:
    band = around(
        rows(well.rect, 4)[1].midbottom, well.rect.w, BANNER_HEIGHT * min(4 * moment.share, 1)
    )
    colour = GOOD if moment.is_win else BAD
    canvas.fill(band, mix(WELL, colour, 0.22))
    with canvas.clipped(band):
        canvas.label(words, band.inflate(-GAP, 0), FIGURE, colour, CENTRE)


def _draw_sweep(canvas: Canvas, well: WellView, share: float) -> None:
    front = share * (well.rows + SWEEP_ROWS)
    for y in range(well.rows):
        if 0 < (behind := front - y) < SWEEP_ROWS:
            canvas.fill(_row(well, y), mix(WELL, GOOD, round(0.45 * (1 - behind / SWEEP_ROWS), 2)))
    canvas.box(well.frame, GOOD, RADIUS, outline=2)


def _row(well: WellView, y: int) -> FRect:
    return well.cell(0, y).union(well.cell(well.columns - 1, y))


def _draw_flashes(canvas: Canvas, well: WellView, effects: Effects) -> None:
    with canvas.clipped(well.rect):
        for event, age in effects.flashes():
            if event.clear and event.clear.rows:
                _draw_clear(canvas, well, event.clear, age)
            elif event.clear:
                well.draw_cells(canvas, event.piece.cells, _WHITE_BLOCK, 0.55 - age)


def _draw_trail(canvas: Canvas, well: WellView, event: Event, age: float) -> None:
    """It has one length and a few strengths, so that its pictures are soon all at hand."""
    strength = round(TRAIL_STRENGTHS * (1 - age) ** 2) / TRAIL_STRENGTHS
    streak = artwork.streak(BLOCKS[event.piece.kind], 0.3 * strength)
    for x, top in dict(sorted(event.piece.cells)).items() if strength else ():
        foot = well.cell(x, top + 1)
        with canvas.clipped(foot.union(well.cell(x, top + event.distance)).clip(well.rect)):
            canvas.stripes(streak, foot.union(well.cell(x, top + TRAIL_ROWS)))


def _draw_clear(canvas: Canvas, well: WellView, clear: Clear, age: float) -> None:
    """The rows have already gone, so their flash thins out quickly to show what is there now."""
    for y in clear.rows:
        bar = _row(well, y)
        thickness = max(1 - 2 * age, 0) ** 2
        if thickness:
            canvas.fill(bar.inflate(0, -bar.h * (1 - thickness)), mix(TEXT, WELL, age))
        for index in range(well.columns * SPARKS_PER_CELL):
            drift = (index * 7 + y * 3) % 5 - 2  # scattered, yet the same in every frame
            spark = well.cell(index / SPARKS_PER_CELL - 0.25, y + drift * age * 0.6)
            canvas.svg(_WHITE_BLOCK, spark.scale_by(0.16), alpha=1 - age)
