"""The widgets that set an `Option`."""

from dataclasses import dataclass

from pygame import FRect

from fourfall.screens.commands import Option
from fourfall.screens.inputs import SIDEWAYS, Input
from fourfall.screens.palette import (
    ACCENT,
    BACKGROUND,
    LINE,
    MUTED,
    PANEL,
    RAISED,
    TEXT,
    lighter,
    mix,
)
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns
from fourfall.window.ui.theme import BODY, LABEL, SMALL_GAP
from fourfall.window.ui.widgets import HOVER_LIGHT, Look, Widget

TOGGLE_HEIGHT, SLIDER_HEIGHT = 38, 50
SWITCH_WIDTH, SWITCH_HEIGHT, KNOB, SMALL_KNOB, TRACK = 44, 26, 20, 16, 6


@dataclass
class _OptionWidget(Widget):
    option: Option

    def key(self, key: Input) -> bool:
        if key.meaning not in SIDEWAYS or self.option.is_switch:
            return super().key(key)
        self.option.choose(self.option.index + SIDEWAYS[key.meaning])
        return True


class Picker(_OptionWidget):
    """All the values in a row."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.box(self.rect, mix(PANEL, RAISED, 0.6), self.radius)
        inside = self.rect.inflate(-SMALL_GAP, -SMALL_GAP)
        for index, cell in enumerate(columns(inside, self.option.count, 0)):
            is_chosen = index == self.option.index
            if is_chosen:
                canvas.box(cell, mix(RAISED, ACCENT, 0.28), self.radius - 3)
            ink = TEXT if is_chosen or (look.pointer and cell.collidepoint(look.pointer)) else MUTED
            canvas.label(
                self.option.label_at(index), cell.inflate(-SMALL_GAP, 0), LABEL, ink, CENTRE
            )

    def click(self, at: Point) -> None:
        self.option.choose(int((at[0] - self.rect.x) / self.rect.w * self.option.count))

    def activate(self) -> None:
        self.option.cycle()


class Toggle(_OptionWidget):
    def activate(self) -> None:
        self.option.cycle()

    def draw(self, canvas: Canvas, look: Look) -> None:
        is_on, flow = bool(self.option.index), Flow(self.rect.inflate(-SMALL_GAP, 0))
        track = around(flow.right(SWITCH_WIDTH, SMALL_GAP).center, SWITCH_WIDTH, SWITCH_HEIGHT)
        canvas.label(self.name, flow.rest, LABEL)
        fill = ACCENT if is_on else lighter(LINE, 0.05)
        canvas.box(track, lighter(fill, HOVER_LIGHT) if look.pointer else fill, track.h / 2)
        end = Flow(track).right(track.h) if is_on else Flow(track).left(track.h)
        canvas.box(around(end.center, KNOB), BACKGROUND if is_on else MUTED, KNOB / 2)


class Slider(_OptionWidget):
    """If it is tall enough, its name and its value stand above its track."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        if self._has_words:
            words = Flow(self.rect.inflate(-SMALL_GAP, 0)).take(self.rect.h / 2)
            canvas.label(self.name, words, LABEL)
            canvas.label(self.option.shown, words, BODY, MUTED, RIGHT)
        track = self._track()
        x = track.left + track.w * self.option.index / max(self.option.count - 1, 1)
        bar = track.inflate(SMALL_GAP, 0)
        canvas.box(bar, LINE, TRACK / 2)
        canvas.box(bar.move_to(w=x - bar.left), ACCENT, TRACK / 2)
        canvas.box(around((x, bar.centery), KNOB if look.pointer else SMALL_KNOB), TEXT, KNOB / 2)

    def activate(self) -> None:
        if self.option.ask:
            self.option.ask()

    def click(self, at: Point) -> None:
        """The drag has done it."""

    def drag(self, at: Point) -> None:
        track = self._track()
        self.option.choose(round((at[0] - track.x) / track.w * (self.option.count - 1)))

    @property
    def _has_words(self) -> bool:
        return self.rect.h >= SLIDER_HEIGHT

    def _track(self) -> FRect:
        room = Flow(self.rect).bottom(self.rect.h / 2) if self._has_words else self.rect
        return around(room.center, room.w - KNOB, TRACK)


def option_widget(rect: FRect, option: Option) -> Widget:
    kind = Toggle if option.is_switch else Slider if option.is_number else Picker
    return kind(rect, option.name, option)
