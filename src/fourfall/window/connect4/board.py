"""The board as a widget. It draws the page, and tells it which column the pointer is on."""

from dataclasses import dataclass

from pygame import FRect

from fourfall.connect4 import Verdict
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.scene import Scene
from fourfall.screens.inputs import CLICK, POINT, Input
from fourfall.screens.palette import (
    ACCENT,
    BACKGROUND,
    BAD,
    BOARD,
    MUTED,
    RESULT_COLOURS,
    TEXT,
    Colour,
    darker,
    mix,
)
from fourfall.window import artwork
from fourfall.window.connect4 import marks
from fourfall.window.connect4.plate import HOLLOW, Plate
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Point, around, stacked
from fourfall.window.ui.theme import CAPTION, GAP, SMALL_GAP, TAG
from fourfall.window.ui.widgets import Look, Widget

WIDE_COLUMN = 68  # wide enough for a verdict on one line
PILL_HEIGHT, TALL_PILL_HEIGHT, PILL_LINE, PILL_DROP, SLIDE_HEIGHT = 26, 36, 15, 12, 7
_SHADE = f'<circle cx="50" cy="50" r="48" fill="{HOLLOW}" fill-opacity=".55"/>'


@dataclass
class Board(Widget):
    plate: Plate
    page: BoardPage

    def hover(self, at: Point) -> None:
        self.page.handle(Input(POINT, cell=self.plate.cell_at(at)))

    def click(self, at: Point) -> None:
        self.page.handle(Input(CLICK, cell=self.plate.cell_at(at)))

    def key(self, key: Input) -> bool:
        return self.page.handle(key)

    def draw_focus(self, canvas: Canvas) -> None:
        """During play, the disc in hand shows it."""
        if self.page.position.outcome:
            ring = self.plate.rect.inflate(SMALL_GAP, SMALL_GAP)
            canvas.box(ring, ACCENT, self.plate.size * 0.3, outline=2)

    def draw(self, canvas: Canvas, look: Look) -> None:
        plate, page, motion, scene = self.plate, self.page, self.page.motion, self.page.scene()
        is_aiming = page.shows_hand and not motion.is_entering
        plate.draw_back(canvas)
        if is_aiming and page.hand.column in scene.position.legal_moves:
            landing = scene.landing(page.hand.column)
            if landing not in scene.threats:
                canvas.svg(marks.faint_disc(scene.mover), plate.disc(*landing))
        if not motion.is_moving:
            marks.draw_in_holes(canvas, plate, scene)
        self._draw_discs(canvas, scene)
        plate.draw_front(canvas)
        self._draw_numbers(canvas)
        if is_aiming:
            self._draw_aim(canvas, scene.mover)
        if not motion.is_moving:
            marks.draw_rings(canvas, plate, scene)
        if motion.is_open:
            slide = FRect(plate.rect.bottomleft, (plate.rect.w, SLIDE_HEIGHT))
            canvas.box(slide.move(plate.size / 2, 2), darker(BOARD, 0.3), SLIDE_HEIGHT / 2)
            return
        for column, verdict in scene.verdicts.items():
            self._draw_verdict(canvas, column, verdict, column in scene.best)

    def _draw_discs(self, canvas: Canvas, scene: Scene) -> None:
        plate, motion = self.plate, self.page.motion
        discs = [(side, (c, r), plate.disc(c, r).topleft) for side, c, r in self.page.discs()]
        tiles = [(artwork.disc(side), *corner) for side, _, corner in discs]
        if scene.is_won and not motion.is_moving:
            tiles += [(_SHADE, *corner) for _, cell, corner in discs if cell not in scene.rings]
        canvas.tiles(plate.disc(0, 0).w, tiles)

    def _draw_numbers(self, canvas: Canvas) -> None:
        for column in range(self.plate.rules.columns):
            if not (self.page.shows_hand and column == self.page.hand.column):
                at = self.plate.disc(column, 0).centerx, self.plate.rect.top - GAP
                canvas.text(str(column + 1), at, TAG, MUTED, CENTRE)

    def _draw_aim(self, canvas: Canvas, mover: Colour) -> None:
        plate, hand, rows = self.plate, self.page.hand, self.plate.rules.rows
        is_full = hand.column not in self.page.position.legal_moves
        lane = plate.disc(hand.column, 0).union(plate.disc(hand.column, rows - 1))
        view = 98, 100 * rows + 10
        tint = f'fill="{BAD}" fill-opacity=".3"' if is_full else 'fill="#fff" fill-opacity=".12"'
        body = f'<rect width="{view[0]}" height="{view[1]}" rx="49" {tint}/>'
        canvas.svg(body, around(lane.center, *(plate.size * side / 100 for side in view)), view)
        shake = 0 if self.page.profile.settings.reduced_motion else hand.shake
        in_hand = plate.disc(hand.column + shake, plate.hover_row)
        canvas.svg(artwork.disc(mover), in_hand, alpha=0.4 if is_full else 1)

    def _draw_verdict(self, canvas: Canvas, column: int, verdict: Verdict, is_best: bool) -> None:
        plate, colour = self.plate, RESULT_COLOURS[verdict.result]
        is_wide, is_solid = plate.size >= WIDE_COLUMN, is_best and verdict.result is not None
        size = (
            (plate.size - SMALL_GAP, PILL_HEIGHT) if is_wide else (plate.size - 3, TALL_PILL_HEIGHT)
        )
        pill = around(plate.disc(column, 0).center, *size).move_to(
            top=plate.rect.bottom + PILL_DROP
        )
        fill = colour if is_solid else mix(BACKGROUND, colour, 0.17)
        canvas.box(pill, fill, PILL_HEIGHT / 2 if is_wide else SMALL_GAP)
        ink = BACKGROUND if is_solid else TEXT if is_best else colour
        parts = [part for part in wording.short_verdict(verdict) if part]
        lines = [" in ".join(parts)] if is_wide else parts
        for line, rect in zip(lines, stacked(pill, *[PILL_LINE] * len(lines)), strict=True):
            canvas.label(line, rect.inflate(-3, 0), CAPTION, ink, CENTRE)
