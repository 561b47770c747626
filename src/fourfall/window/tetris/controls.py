"""The view of the handling: its dials, and a small well to try them in."""

from pygame import FRect

from fourfall.screens.commands import Option
from fourfall.screens.palette import MUTED
from fourfall.screens.tetris_controls import HandlingPage
from fourfall.window.tetris.well import WellView, draw_play
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.controls import SLIDER_HEIGHT
from fourfall.window.ui.layout import Flow, around, rows
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import CONTROL_HEIGHT, GAP, MENU_WIDTH, SMALL, SMALL_GAP
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button

HEIGHT, WELL_WIDTH, VALUE_WIDTH, VALUE_HEIGHT = 540, 340, 84, 28
HINTS = {
    True: "The keys move the piece. The mouse still sets the dials.",
    False: "Feel the handling here, with your own keys.",
}


class HandlingView(View[HandlingPage]):
    def draw(self, canvas: Canvas) -> None:
        page, flow = self.page, Flow(around(self.header(canvas).center, MENU_WIDTH, HEIGHT))
        self._draw_well(canvas, panel(canvas, flow.right(WELL_WIDTH, GAP)))
        player, *dials = page.options()
        self.add_option(canvas, flow.take(CONTROL_HEIGHT, GAP), player)
        inside = panel(canvas, flow.rest, "Drag a dial, or click its value to type one").rest
        for dial, row in zip(dials, rows(inside, len(dials)), strict=True):
            self._draw_dial(canvas, around(row.center, row.w, SLIDER_HEIGHT + GAP), dial)
        if page.is_trying:
            self.form.focus = self.first_focus

    def _draw_dial(self, canvas: Canvas, rect: FRect, dial: Option) -> None:
        self.add_option(canvas, rect, dial)
        words = Flow(Flow(rect).take(rect.h / 2)).right(VALUE_WIDTH)
        if dial.ask:
            value = around(words.center, VALUE_WIDTH, VALUE_HEIGHT)
            self.add(
                canvas,
                Button(value, f"Type {dial.name}", dial.ask, label=dial.shown, focusable=False),
            )

    def _draw_well(self, canvas: Canvas, flow: Flow) -> None:
        page, side = self.page, self.page.side
        self.buttons(canvas, flow.bottom(CONTROL_HEIGHT, SMALL_GAP))
        canvas.label(HINTS[page.is_trying], flow.bottom(SMALL.line, GAP), SMALL, MUTED, CENTRE)
        well = WellView(canvas, side.game, flow.rest.inflate(-GAP, -GAP))
        well.draw_empty(canvas)
        draw_play(canvas, well, side.game, page.profile.settings, side.effects)
