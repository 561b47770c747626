"""The views of the settings, and of the keys for two people."""

from typing import TypeVar

from pygame import FRect

from fourfall.screens.palette import BAD, MUTED
from fourfall.screens.settings import GENERAL, TETRIS, SettingsPage
from fourfall.screens.tetris_controls import NO_KEY, OWNERS, KeysPage, SharedKeysPage
from fourfall.screens.tetris_well.keymap import KEYS_PER_CONTROL, LABELS, KeySet
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.controls import SLIDER_HEIGHT, TOGGLE_HEIGHT
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import CONTROL_HEIGHT, GAP, LABEL, MENU_WIDTH, SMALL, SMALL_GAP
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button

WIDTH, HEIGHT, GENERAL_HEIGHT, SHARED_HEIGHT = 980, 604, 320, 420
KEY_HEIGHT, KEY_GAP, KEYS_WIDTH = 29, 6, 216

Bound_co = TypeVar("Bound_co", bound=KeysPage, covariant=True)


class KeysView(View[Bound_co]):
    def draw_keys(self, canvas: Canvas, flow: Flow, keys: KeySet) -> None:
        colours = {NO_KEY: MUTED} | dict.fromkeys(self.page.clashing_keys(), BAD)
        for control in keys.controls:
            row = Flow(flow.take(KEY_HEIGHT, KEY_GAP))
            cells = columns(row.right(KEYS_WIDTH), KEYS_PER_CONTROL, SMALL_GAP)
            canvas.label(LABELS[control], row.rest, LABEL)
            for key, cell in zip(self.page.bindings(keys, control), cells, strict=True):
                colour = colours.get(key.detail, "")
                self.add(canvas, Button(cell, key.name, key.run, label=key.detail, colour=colour))

    def draw_footer(self, canvas: Canvas, flow: Flow) -> None:
        button = Flow(flow.right(KEYS_WIDTH, GAP)).bottom(TOGGLE_HEIGHT)
        self.buttons(canvas, button, [self.page.reset()])
        canvas.paragraph(self.page.clash(), flow.rest, SMALL, BAD)


class SettingsView(KeysView[SettingsPage]):
    @property
    def first_focus(self) -> str:
        return self.page.options()[0].name

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas)
        if not self.page.has_tetris:
            self._draw_group(canvas, around(room.center, WIDTH / 2, GENERAL_HEIGHT), GENERAL)
            return
        left, right = columns(around(room.center, min(WIDTH, room.w), HEIGHT), 2, GAP)
        flow = Flow(left)
        self._draw_group(canvas, flow.take(GENERAL_HEIGHT, GAP), GENERAL)
        self._draw_group(canvas, flow.rest, TETRIS)
        flow = panel(canvas, right, "Tetris keys")
        self.draw_keys(canvas, flow, KeySet.USUAL)
        flow.take(SMALL_GAP)
        self.draw_footer(canvas, flow)

    def _draw_group(self, canvas: Canvas, rect: FRect, title: str) -> None:
        inside = panel(canvas, rect, title)
        for option in self.page.groups()[title]:
            height = SLIDER_HEIGHT if option.is_number else TOGGLE_HEIGHT
            row = inside.take(height, SMALL_GAP)
            is_picker = not (option.is_switch or option.is_number)
            if is_picker:  # its widget does not show its name
                words, row = columns(row.inflate(-SMALL_GAP, 0), 2, 0)
                canvas.label(option.name, words, LABEL)
            self.add_option(canvas, row, option)
        self.buttons(canvas, inside.bottom(CONTROL_HEIGHT), self.page.places()[title])


class SharedKeysView(KeysView[SharedKeysPage]):
    def draw(self, canvas: Canvas) -> None:
        page, flow = self.page, Flow(around(self.header(canvas).center, MENU_WIDTH, SHARED_HEIGHT))
        footer = Flow(flow.bottom(TOGGLE_HEIGHT, GAP))
        for keys, rect in zip(page.sets, columns(flow.rest, len(page.sets), GAP), strict=True):
            self.draw_keys(canvas, panel(canvas, rect, OWNERS[keys]), keys)
        self.draw_footer(canvas, footer)
