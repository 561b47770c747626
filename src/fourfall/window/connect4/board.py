"""The board in the window: its frame, the marks on its cells, and the widget that draws both."""

from dataclasses import dataclass
from functools import lru_cache

from pygame import FRect
from pygame.math import clamp

from fourfall._support.drawing import Theme
from fourfall.connect4 import Rules, Verdict
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.scene import Ghost, Scene
from fourfall.screens.inputs import CLICK, POINT, Input
from fourfall.screens.palette import (
    ACCENT,
    BACKGROUND,
    BAD,
    BOARD,
    DISC_COLOURS,
    GOOD,
    HOLLOW,
    INK,
    LIP,
    MUTED,
    PAPER,
    RESULT_COLOURS,
    TEXT,
    Colour,
    darker,
    in_theme,
    legible,
    lighter,
    mix,
    themed,
)
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Point, around, columns, rows, stacked
from fourfall.window.ui.theme import CAPTION, HEADING, SMALL_GAP, STRONG
from fourfall.window.ui.widgets import Look, Widget

LARGEST_CELL = 104
# In hundredths of a cell.
BORDER, HOLE, DISC, CORNER, RIM = 18, 40, 42, 28, 4.5
HOVER_ROWS = 0.95  # of room above the board, for the aiming disc
NUMBER_ROOM = 28  # units, between that disc and the board
FOOT_WIDTH, FOOT_HEIGHT = 1.15, 0.3  # in cells
_MARK_SCALE = 2.6  # a disc's mark takes this much less than its box
_SIGN_SHARE, _LEAST_SIGN = 0.36, 17  # of a cell, and in units
_LEAST_CELL_FOR_WORD = 46  # "row 4" fits in its hole
WIDE_COLUMN = 68  # wide enough for a verdict on one line
PILL_HEIGHT, TALL_PILL_HEIGHT, PILL_LINE, PILL_DROP, SLIDE_HEIGHT = 26, 36, 15, 18, 7
_PLATE = themed(lighter(ACCENT, 0.06), BOARD)
_SHADE = f'<circle cx="50" cy="50" r="48" fill="{HOLLOW}" fill-opacity=".55"/>'


class BoardFrame:
    def __init__(self, canvas: Canvas, rules: Rules, room: FRect, gap: float = 0) -> None:
        """`gap` is left between the aiming disc and the board."""
        self.rules = rules
        across, down = rules.columns + BORDER / 50, rules.rows + BORDER / 50
        by_height = (room.h - gap) / (down + HOVER_ROWS)
        self.size = canvas.snapped(min(room.w / across, by_height, LARGEST_CELL))
        centre = room.move(0, (self.size * HOVER_ROWS + gap) / 2).center
        self.rect = around(centre, across * self.size, down * self.size)
        self.grid = around(centre, rules.columns * self.size, rules.rows * self.size)
        self.hover_row = rules.rows + BORDER / 100 - 0.05 + gap / self.size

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

    def draw_feet(self, canvas: Canvas) -> None:
        height = self.size * FOOT_HEIGHT
        base = around(self.rect.midbottom, self.rect.w + height * 0.7, height)
        shadow = around(base.midbottom, base.w + 2 * height, height * 0.6)
        canvas.svg(f'<ellipse cx="200" cy="5" rx="200" ry="5" fill="{LIP}"/>', shadow, (400, 10))
        wood, foot = darker(BOARD, 0.24), base.move_to(w=self.size * FOOT_WIDTH)
        canvas.box(base.inflate(-height, -height / 2), wood, height / 4)
        for place in (foot, foot.move_to(right=base.right)):
            canvas.box(place, wood, height / 3)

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
    # The upper rim of each hole is a crescent, which shows the plate's thickness.
    over = f"a{HOLE} {HOLE + RIM} 0 0 1 {2 * HOLE} 0"
    rims = "".join(f"M{x - HOLE} {y}{over}{half} -{2 * HOLE} 0z" for x, y in centres)
    return (
        artwork.gradient("frame", _PLATE, themed(_PLATE, darker(BOARD, 0.1)), 0, height)
        + f'<path d="{edge}{holes}" fill="url(#frame)" fill-rule="evenodd"/>'
        f'<path d="{rims}" fill="{darker(_PLATE, 0.28)}"/>'
    )


def faint_disc(side: Colour, strength: float = 0.16) -> str:
    colour = DISC_COLOURS[side]
    fill = f'<circle cx="50" cy="50" r="48" fill="{mix(HOLLOW, colour, strength)}"/>'
    return fill + artwork.disc_mark(side, mix(HOLLOW, colour, 0.75))


def _ring(colour: str, width: float, radius: float = 46, more: str = "") -> str:
    paint = f'fill="none" stroke="{colour}" stroke-width="{width}" {more}'
    return f'<circle cx="50" cy="50" r="{radius}" {paint}/>'


def draw_in_holes(canvas: Canvas, frame: BoardFrame, scene: Scene) -> None:
    """These lie behind the frame, as discs do."""
    for cell, ghost in scene.ghosts.items():
        _draw_ghost(canvas, frame.disc(*cell), ghost)
    for cell, side in scene.claims.items():
        dashes = _ring(DISC_COLOURS[side], 5, 37, 'stroke-dasharray="11.6 7.8"')
        canvas.svg(faint_disc(side, 0.1) + dashes, frame.disc(*cell))
    for cell, side in scene.marks.items():
        if cell not in scene.ghosts:
            _draw_alert(canvas, frame.disc(*cell), side)
    for cell, sides in scene.threats.items():
        if cell not in scene.ghosts:
            marks, word = rows(frame.disc(*cell).scale_by(0.78, 0.66), 2)
            has_word = frame.size >= _LEAST_CELL_FOR_WORD
            if not has_word:
                marks = marks.move_to(center=frame.disc(*cell).center).scale_by(1.2)
            for side, place in zip(sides, columns(marks, len(sides), 0), strict=True):
                _draw_mark(canvas, around(place.center, marks.h), side)
            if has_word:
                canvas.label(f"row {cell[1] + 1}", word, CAPTION, TEXT, CENTRE)


def _draw_alert(canvas: Canvas, rect: FRect, side: Colour) -> None:
    """A dashed ring round an exclamation mark, in the colour of the side that the cell serves."""
    colour = DISC_COLOURS[side]
    ink = legible(colour)
    body = f'<circle cx="50" cy="50" r="41" fill="{mix(HOLLOW, colour, 0.2)}"/>'
    body += _ring(mix(colour, ink, 0.3), 5, 39, 'stroke-dasharray="10 7.5"')
    sign = f'<path d="M50 35v17M50 65v.1" stroke="{ink}" stroke-width="7" stroke-linecap="round"/>'
    canvas.svg(body + sign, rect)


def draw_rings(canvas: Canvas, frame: BoardFrame, scene: Scene) -> None:
    for cell, colour in scene.rings.items():
        is_last_move = colour == TEXT and len(scene.rings) <= 1 + (scene.hint is not None)
        bright = themed(PAPER if colour == TEXT else in_theme(colour, Theme.DARK), colour)
        if scene.position[cell]:
            ring = _ring(bright, 4 if is_last_move else 7)
        else:  # A dark edge sets the ring apart from a pale hole.
            ring = _ring(INK, 10, 42) + _ring(bright, 7)
        canvas.svg(ring, frame.disc(*cell).scale_by(1.12))
    for cell, sign in scene.signs.items():
        size, disc = max(frame.size * _SIGN_SHARE, _LEAST_SIGN), frame.disc(*cell)
        badge = around(disc.scale_by(0.76).topright, size)
        canvas.box(badge.scale_by(1.2), BACKGROUND, size * 0.6)
        canvas.box(badge, scene.rings[cell], size / 2)
        canvas.icon(sign, badge.center, BACKGROUND, size * 0.85)
    if scene.chosen:
        outline = around(frame.disc(*scene.chosen).center, frame.size)
        canvas.box(outline, lighter(ACCENT, 0.5), frame.size / 6, outline=3)
    if scene.hint is not None:
        canvas.icon("hint", frame.disc(*scene.landing(scene.hint)).center, GOOD, frame.size * 0.42)


def _draw_mark(canvas: Canvas, rect: FRect, side: Colour) -> None:
    canvas.svg(artwork.disc_mark(side, legible(DISC_COLOURS[side])), rect.scale_by(_MARK_SCALE))


def _draw_ghost(canvas: Canvas, rect: FRect, ghost: Ghost) -> None:
    if not ghost.label:
        canvas.svg(artwork.disc(ghost.colour), rect, alpha=0.6)
        return
    colour = DISC_COLOURS[ghost.colour]
    body = f'<circle cx="50" cy="50" r="48" fill="{mix(HOLLOW, colour, 0.33)}"/>'
    canvas.svg(body, rect)
    number, mark = rect.scale_by(0.52).move(0, -rect.h / 9), rect.scale_by(0.2).move(0, rect.h / 4)
    canvas.label(ghost.label, number, canvas.fitted("00", HEADING, number.w), TEXT, CENTRE)
    _draw_mark(canvas, mark, ghost.colour)


@dataclass
class BoardWidget(Widget):
    frame: BoardFrame
    page: BoardPage

    def hover(self, at: Point) -> None:
        self.page.handle(Input(POINT, cell=self.frame.cell_at(at)))

    def click(self, at: Point) -> None:
        self.page.handle(Input(CLICK, cell=self.frame.cell_at(at)))

    def key(self, key: Input) -> bool:
        return self.page.handle(key)

    def draw_focus(self, canvas: Canvas) -> None:
        """During play, the aiming disc shows it."""
        if self.page.position.outcome:
            ring = self.frame.rect.inflate(SMALL_GAP, SMALL_GAP)
            canvas.box(ring, ACCENT, self.frame.size * 0.3, outline=2)

    def draw(self, canvas: Canvas, look: Look) -> None:
        frame, page, motion, scene = self.frame, self.page, self.page.motion, self.page.scene()
        is_aiming = page.shows_column_cursor and not motion.is_entering
        frame.draw_feet(canvas)
        frame.draw_back(canvas)
        if is_aiming and page.column_cursor.column in scene.position.legal_moves:
            landing = scene.landing(page.column_cursor.column)
            if landing not in scene.threats and landing not in scene.marks:
                canvas.svg(faint_disc(scene.mover), frame.disc(*landing))
        if not motion.is_moving:
            draw_in_holes(canvas, frame, scene)
        self._draw_discs(canvas, scene)
        frame.draw_front(canvas)
        self._draw_numbers(canvas)
        if is_aiming:
            self._draw_aim(canvas, scene.mover)
        if not motion.is_moving:
            draw_rings(canvas, frame, scene)
        if motion.is_clearing:
            slide = FRect(frame.rect.bottomleft, (frame.rect.w, SLIDE_HEIGHT))
            canvas.box(slide.move(frame.size / 2, 2), darker(BOARD, 0.3), SLIDE_HEIGHT / 2)
            return
        for column, verdict in scene.verdicts.items():
            self._draw_verdict(canvas, column, verdict, column in scene.best)

    def _draw_discs(self, canvas: Canvas, scene: Scene) -> None:
        frame, motion = self.frame, self.page.motion
        discs = [(side, (c, r), frame.disc(c, r).topleft) for side, c, r in self.page.discs()]
        tiles = [(artwork.disc(side), *corner) for side, _, corner in discs]
        # On a dark ground, a shaded yellow disc would turn brown.
        if scene.is_won and not motion.is_moving and canvas.theme is Theme.LIGHT:
            tiles += [(_SHADE, *corner) for _, cell, corner in discs if cell not in scene.rings]
        canvas.tiles(frame.disc(0, 0).w, tiles)

    def _draw_numbers(self, canvas: Canvas) -> None:
        aim = self.page.column_cursor.column if self.page.shows_column_cursor else None
        for column in range(self.frame.rules.columns):
            at = self.frame.disc(column, 0).centerx, self.frame.rect.top - NUMBER_ROOM / 2
            canvas.text(str(column + 1), at, STRONG, TEXT if column == aim else MUTED, CENTRE)

    def _draw_aim(self, canvas: Canvas, mover: Colour) -> None:
        frame, column_cursor, rows = self.frame, self.page.column_cursor, self.frame.rules.rows
        is_full = column_cursor.column not in self.page.position.legal_moves
        lane = frame.disc(column_cursor.column, 0).union(frame.disc(column_cursor.column, rows - 1))
        view = 98, 100 * rows + 10
        # A column that merely fills up under the cursor is no error.
        colour, opacity = (BAD, 0.3) if column_cursor.shake else (PAPER, 0.12)
        tint = f'fill="{colour}" fill-opacity="{opacity}"'
        body = f'<rect width="{view[0]}" height="{view[1]}" rx="49" {tint}/>'
        canvas.svg(body, around(lane.center, *(frame.size * side / 100 for side in view)), view)
        shake = 0 if self.page.profile.settings.reduced_motion else column_cursor.shake
        in_hand = frame.disc(column_cursor.column + shake, frame.hover_row)
        canvas.svg(artwork.disc(mover), in_hand, alpha=0.4 if is_full else 1)

    def _draw_verdict(self, canvas: Canvas, column: int, verdict: Verdict, is_best: bool) -> None:
        frame, colour = self.frame, RESULT_COLOURS[verdict.result]
        is_wide, is_solid = frame.size >= WIDE_COLUMN, is_best and verdict.result is not None
        size = (
            (frame.size - SMALL_GAP, PILL_HEIGHT) if is_wide else (frame.size - 3, TALL_PILL_HEIGHT)
        )
        pill = around(frame.disc(column, 0).center, *size).move_to(
            top=frame.rect.bottom + PILL_DROP
        )
        fill = colour if is_solid else mix(BACKGROUND, colour, 0.17)
        canvas.box(pill, fill, PILL_HEIGHT / 2 if is_wide else SMALL_GAP)
        ink = BACKGROUND if is_solid else TEXT if is_best else colour
        parts = [part for part in wording.short_verdict(verdict) if part]
        lines = [" in ".join(parts)] if is_wide else parts
        for line, rect in zip(lines, stacked(pill, *[PILL_LINE] * len(lines)), strict=True):
            canvas.label(line, rect.inflate(-3, 0), CAPTION, ink, CENTRE)
