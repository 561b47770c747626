"""The view in which a Tetris mode is chosen."""

from functools import partial
from itertools import cycle

from pygame import FRect

from fourfall.screens.palette import ACCENT, MUTED
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.tetris import Mode
from fourfall.window.people import add_person_chip
from fourfall.window.tetris.well import draw_loose_piece
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.controls import SLIDER_HEIGHT
from fourfall.window.ui.layout import Flow, around, columns, rows
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    CONTROL_HEIGHT,
    GAP,
    LARGE_CONTROL_HEIGHT,
    MARGIN,
    MENU_WIDTH,
    NOTE,
    PADDING,
    SMALL_GAP,
    STRIP_HEIGHT,
    TAG,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

HEIGHT, CARD_HEIGHTS, TWO_ROWS_HEIGHT = 612, (140, 112), 132
MASCOT_WIDTH, MASCOT_CELL = 56, 15
FIRST_ROW = (len(Mode) + 1) // 2
MASCOTS = dict(zip(Mode, cycle("LITJZSO")))


class TetrisMenuView(View[TetrisMenu]):
    def draw(self, canvas: Canvas) -> None:
        page, flow = self.page, Flow(around(self.header(canvas).center, MENU_WIDTH, HEIGHT))
        add_person_chip(self, canvas)
        modes = list(Mode)
        for row, height in zip((modes[:FIRST_ROW], modes[FIRST_ROW:]), CARD_HEIGHTS, strict=True):
            for mode, rect in zip(row, columns(flow.take(height, GAP), len(row), GAP), strict=True):
                is_chosen, pick = (
                    mode is page.mode,
                    partial(page.options()[0].choose, modes.index(mode)),
                )
                choose = partial(page.stage.attempt, page.play) if is_chosen else pick
                self.add(
                    canvas, Card(rect, mode.title(), choose, partial(self._face, mode), is_chosen)
                )
        self._draw_options(canvas, flow)
        self.buttons(canvas, flow.take(LARGE_CONTROL_HEIGHT, GAP), page.starts())
        self.buttons(canvas, flow.take(CONTROL_HEIGHT, GAP), page.places())
        if resume := page.offer():
            self.offer(canvas, flow.take(STRIP_HEIGHT), resume)

    def _draw_options(self, canvas: Canvas, flow: Flow) -> None:
        if not (options := self.page.options()[1:]):
            return
        inside = panel(
            canvas, flow.take(TWO_ROWS_HEIGHT if options[1:] else STRIP_HEIGHT, GAP)
        ).rest
        first, *second = rows(inside.inflate(0, SMALL_GAP), min(len(options), 2))
        cells = [first, *(half for row in second for half in columns(row, 2, MARGIN))]
        for option, cell in zip(options, cells, strict=False):
            height = SLIDER_HEIGHT if option.is_number else CONTROL_HEIGHT
            self.add_named_option(canvas, around(cell.center, cell.w, height), option)

    def _face(self, mode: Mode, canvas: Canvas, rect: FRect) -> None:
        page, flow = self.page, Flow(rect.inflate(-2 * PADDING, -2 * GAP))
        title = Flow(flow.take(TITLE.line, SMALL_GAP / 2))
        mascot = title.right(MASCOT_WIDTH).center
        draw_loose_piece(canvas, MASCOTS[mode], mascot, MASCOT_CELL, page.profile.settings.patterns)
        canvas.label(mode.title(), title.rest, TITLE)
        canvas.paragraph(page.about(mode), flow.rest, NOTE, MUTED)
        if best := page.best(mode):
            canvas.label(f"Best {best}", flow.bottom(TAG.line), TAG, ACCENT)
