"""Draw the well, what is in it, and its flashes after a drop, a lock, a clear or the end."""

from collections.abc import Iterable

from pygame import FRect

from fourfall._support.drawing import Theme
from fourfall.screens import palette
from fourfall.screens.palette import BLOCKS, WELL, in_theme, lighter, mix
from fourfall.screens.tetris_well.effects import PERFECT_CLEAR, CallOut, Effects
from fourfall.screens.tetris_well.round import EndAnimation
from fourfall.storage.settings import Settings
from fourfall.tetris import Clear, Event, EventKind, Game
from fourfall.tetris.rules.pieces import Cell, picture_of
from fourfall.tetris.rules.stack import SPAWN_ROWS
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, Point, around, rows, stacked
from fourfall.window.ui.theme import FIGURE, GAP, HUGE

# The well is dark in both themes.
BAD, GOOD, LINE, TEXT = (
    in_theme(colour, Theme.DARK)
    for colour in (palette.BAD, palette.GOOD, palette.LINE, palette.TEXT)
)
LARGEST_CELL = 44
RIM, RADIUS = 6, 12
OUTLINE = 0.1  # of a cell
SIDES = ((-1, 0), (1, 0), (0, 1), (0, -1))
GRID = mix(WELL, LINE, 0.36)
SPARKS_PER_CELL = 2
TRAIL_ROWS, TRAIL_STRENGTHS = 14, 6
SWEEP_ROWS, BANNER_HEIGHT = 7, 64
SWEEP_SHARE, PERFECT_SWEEPS = 0.3, 2  # one sweep takes this share of a call-out's time
_WHITE_BLOCK = '<rect x="3" y="3" width="94" height="94" rx="15" fill="#fff"/>'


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
        sprite = in_theme(sprite, Theme.DARK)
        for x, y in cells:
            if y < self.rows:
                canvas.svg(sprite, self.cell(x, y), alpha=alpha)

    def draw_outline(
        self, canvas: Canvas, cells: frozenset[Cell], colour: str, depth: int = 0
    ) -> None:
        """One line round a whole piece. A larger `depth` lies further in, so that several show."""
        thickness, colour = canvas.snapped(self.size * OUTLINE), in_theme(colour, Theme.DARK)
        for x, y in cells:
            core = self.cell(x, y).inflate(-2 * depth * thickness, -2 * depth * thickness)
            for dx, dy in SIDES if y < self.rows else ():
                if (x + dx, y + dy) not in cells:
                    canvas.fill(self._edge(cells, (x, y), core, (dx, dy), thickness), colour)

    def _edge(
        self, cells: frozenset[Cell], at: Cell, core: FRect, side: Cell, thickness: float
    ) -> FRect:
        """One side of a cell's outline, extended to meet the next: straight, or round a corner."""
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


def draw_play(
    canvas: Canvas,
    well: WellView,
    game: Game,
    settings: Settings,
    effects: Effects,
    ending: EndAnimation | None = None,
) -> None:
    """A lost stack turns grey from the floor up, and a light sweeps up a well that has won."""
    share = 1 if settings.reduced_motion or not ending else ending.share
    grey_rows = 1 + int(share * well.rows) if ending and not ending.is_win else 0
    if ending and ending.is_win:
        _draw_sweep(canvas, well, share, GOOD)
    elif effects.call_out and effects.call_out.is_big:
        _draw_big_clear(canvas, well, effects, effects.call_out, settings.reduced_motion)
    for event, age in () if settings.reduced_motion else effects.flashes():
        if event.kind is EventKind.HARD_DROPPED and event.distance:
            _draw_trail(canvas, well, event, age)
    well.draw_game(canvas, game, settings, grey_rows)
    if not settings.reduced_motion:
        _draw_flashes(canvas, well, effects)


def draw_banner(canvas: Canvas, well: WellView, words: str, ending: EndAnimation) -> None:
    band = around(
        rows(well.rect, 4)[1].midbottom, well.rect.w, BANNER_HEIGHT * min(4 * ending.share, 1)
    )
    colour = GOOD if ending.is_win else BAD
    canvas.fill(band, mix(WELL, colour, 0.22))
    with canvas.clipped(band):
        canvas.label(words, band.inflate(-GAP, 0), FIGURE, colour, CENTRE)


def _draw_big_clear(
    canvas: Canvas, well: WellView, effects: Effects, call_out: CallOut, is_still: bool
) -> None:
    """The rim lights up, and a light runs up the well. It is all behind the pieces."""
    colour = BLOCKS["O" if call_out.is_perfect else "T" if call_out.spin else "I"]
    sweeps = PERFECT_SWEEPS if call_out.is_perfect else 1
    swept = effects.call_out_age / SWEEP_SHARE
    _draw_sweep(canvas, well, 1 if is_still or swept >= sweeps else swept % 1, colour)
    if call_out.is_perfect:
        words = PERFECT_CLEAR.split()
        style = canvas.fitted(words[0], HUGE, well.rect.w - GAP)
        places = stacked(well.rect, *[style.size] * len(words))
        for word, place in zip(words, places, strict=True):
            canvas.text(word, place.center, style, colour, CENTRE, effects.call_out_opacity)


def _draw_sweep(canvas: Canvas, well: WellView, share: float, colour: str) -> None:
    front = share * (well.rows + SWEEP_ROWS)
    for y in range(well.rows):
        if 0 < (behind := front - y) < SWEEP_ROWS:
            canvas.fill(
                _row(well, y), mix(WELL, colour, round(0.45 * (1 - behind / SWEEP_ROWS), 2))
            )
    canvas.box(well.frame, colour, RADIUS, outline=2)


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
    """A hard drop's trail. It has one length and few strengths, so its pictures stay cached."""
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
