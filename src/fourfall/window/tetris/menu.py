"""The view in which a Tetris mode is chosen."""

from functools import partial
from itertools import cycle

from pygame import FRect

from fourfall.play.palette import MUTED, TEXT
from fourfall.play.tetris.menu import TetrisMenu
from fourfall.tetris import Mode
from fourfall.tetris.modes import MENU_MODES, MODES
from fourfall.window.tetris.well import draw_loose_piece
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.options import SLIDER_HEIGHT
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CAPTION,
    GAP,
    LARGE_CONTROL_HEIGHT,
    MARGIN,
    MENU_WIDTH,
    NOTE,
    STRIP_HEIGHT,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

CARD_HEIGHT, MASCOT_HEIGHT, MASCOT_CELL = 264, 88, 28
MASCOTS = dict(zip(Mode, cycle("LITSZJO")))


class TetrisMenuView(View[TetrisMenu]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        heights = CARD_HEIGHT, STRIP_HEIGHT, LARGE_CONTROL_HEIGHT, STRIP_HEIGHT
        cards, level, buttons, strip = stacked(room, *heights, gap=GAP)
        modes, *others = page.options()
        for index, (mode, rect) in enumerate(
            zip(MENU_MODES, columns(cards, len(MENU_MODES), GAP), strict=True)
        ):
            choose = page.play if mode is page.mode else partial(modes.choose, index)
            face = partial(self._face, mode)
            self.add(canvas, Card(rect, mode.title(), choose, face, mode is page.mode))
        inside = panel(canvas, level).rest
        for option in others:
            self.add_option(canvas, around(inside.center, inside.w, SLIDER_HEIGHT), option)
        if not others:
            canvas.label(f"{page.mode.title()} stays at level 1.", inside, BODY, MUTED)
        self.buttons(canvas, buttons)
        if resume := page.offer():
            self.offer(canvas, strip, resume)

    def _face(self, mode: Mode, canvas: Canvas, rect: FRect) -> None:
        flow, patterns = Flow(rect.inflate(-MARGIN, -MARGIN)), self.page.profile.settings.patterns
        draw_loose_piece(
            canvas, MASCOTS[mode], flow.take(MASCOT_HEIGHT).center, MASCOT_CELL, patterns
        )
        canvas.label(mode.title(), flow.take(TITLE.line), TITLE)
        canvas.paragraph(MODES[mode].about, flow.rest, NOTE, MUTED)
        if MODES[mode].ranking:
            best = self.page.best(mode)
            canvas.label(best or "–", flow.bottom(TITLE.line), TITLE, TEXT if best else MUTED)
            canvas.label("Your best", flow.bottom(CAPTION.line), CAPTION, MUTED)
