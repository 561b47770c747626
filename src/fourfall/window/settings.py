"""The view of the settings."""

from fourfall.play.inputs import key_cap
from fourfall.play.palette import BAD, MUTED
from fourfall.play.settings import NO_KEY, SettingsPage
from fourfall.play.tetris.keymap import KEYS_PER_CONTROL, LABELS, clashes
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.options import SLIDER_HEIGHT, TOGGLE_HEIGHT
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import GAP, LABEL, SMALL, SMALL_GAP
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button

WIDTH, HEIGHT, FIRST_GROUP_HEIGHT = 980, 604, 206
KEY_HEIGHT, KEY_GAP, KEYS_WIDTH = 29, 6, 216


class SettingsView(View[SettingsPage]):
    @property
    def first_focus(self) -> str:
        return self.page.options()[0].name

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas)
        left, right = columns(around(room.center, min(WIDTH, room.w), HEIGHT), 2, GAP)
        flow = Flow(left)
        rects = flow.take(FIRST_GROUP_HEIGHT, GAP), flow.rest
        for (title, options), rect in zip(self.page.groups().items(), rects, strict=True):
            inside = panel(canvas, rect, title)
            for option in options:
                size = (TOGGLE_HEIGHT, 2) if option.is_switch else (SLIDER_HEIGHT, SMALL_GAP)
                self.add_option(canvas, inside.take(*size), option)
        self._draw_keys(canvas, panel(canvas, right, "Tetris keys"))

    def _draw_keys(self, canvas: Canvas, flow: Flow) -> None:
        colours = {NO_KEY: MUTED} | {
            key_cap(key): BAD for key in clashes(self.page.profile.settings)
        }
        for control, label in LABELS.items():
            row = Flow(flow.take(KEY_HEIGHT, KEY_GAP))
            cells = columns(row.right(KEYS_WIDTH), KEYS_PER_CONTROL, SMALL_GAP)
            canvas.label(label, row.rest, LABEL)
            for key, cell in zip(self.page.bindings(control), cells, strict=True):
                colour = colours.get(key.detail, "")
                self.add(canvas, Button(cell, key.name, key.run, label=key.detail, colour=colour))
        flow.take(SMALL_GAP)
        self.buttons(canvas, Flow(flow.right(KEYS_WIDTH, GAP)).bottom(TOGGLE_HEIGHT))
        canvas.paragraph(self.page.clash(), flow.rest, SMALL, BAD)
