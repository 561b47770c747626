"""Widgets. A screen makes them afresh for each frame, so they hold no state of their own."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from pygame import FRect

from fourfall.play.palette import ACCENT, BACKGROUND, LINE, MUTED, PANEL, RAISED, TEXT, lighter, mix
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas, Point, around, columns
from fourfall.window.ui.keys import Key
from fourfall.window.ui.theme import BODY, CONTROL_RADIUS, LABEL, PANEL_RADIUS, STRONG

Value = TypeVar("Value")

ACTIVATE = ("return", "space")
SIDEWAYS = {"left": -1, "right": 1}
HOVER_LIGHT = 0.07


class Look(NamedTuple):
    pointer: Point | None  # if it is over the widget
    focused: bool


@dataclass
class Widget:
    """`name` tells it from the screen's other widgets, and is its label if it shows one."""

    rect: FRect
    name: str
    _: KW_ONLY
    enabled: bool = True
    focusable: bool = True
    tip: str = ""
    radius: float = CONTROL_RADIUS
    takes_text: ClassVar[bool] = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self.rect.inflate(8, 8), ACCENT, self.radius + 4, outline=2)

    def activate(self) -> None:
        """Enter, Space or, unless `click` says otherwise, a click."""

    def click(self, at: Point) -> None:
        self.activate()

    def drag(self, at: Point) -> None:
        """The pointer went down on it, or has moved since."""

    def hover(self, at: Point) -> None:
        """The pointer moved over it."""

    def scroll(self, steps: int) -> None:
        """The wheel turned over it."""

    def typed(self, text: str) -> None:
        """Characters were typed while it had the focus."""

    def key(self, key: Key) -> bool:
        """Returns whether it used the key."""
        if key.meaning in ACTIVATE and not key.is_repeat:
            self.activate()
        return key.meaning in ACTIVATE


@dataclass
class Button(Widget):
    on_press: Callable[[], object]
    icon: str = ""
    kind: Literal["plain", "primary", "quiet"] = "plain"
    label: str | None = None  # if it differs from the name
    colour: str = ""

    def activate(self) -> None:
        self.on_press()

    def draw(self, canvas: Canvas, look: Look) -> None:
        fill, ink = {
            "plain": (RAISED, TEXT),
            "primary": (ACCENT, BACKGROUND),
            "quiet": ("", TEXT if look.pointer else MUTED),
        }[self.kind]
        ink = self.colour or ink
        if not self.enabled:
            fill, ink = fill and mix(PANEL, RAISED, 0.3), mix(MUTED, PANEL, 0.55)
        elif look.pointer:
            fill = lighter(fill, HOVER_LIGHT) if fill else RAISED
        if fill:
            canvas.box(self.rect, fill, self.radius)
        label = self.name if self.label is None else self.label
        icon_width = (28 if label else 20) if self.icon else 0
        style = canvas.fitted(label, STRONG._replace(size=15), self.rect.w - 16 - icon_width)
        x = self.rect.centerx - (canvas.width_of(label, style) + icon_width) / 2
        if self.icon:
            canvas.icon(self.icon, (x + 10, self.rect.centery), ink, 20 if label else 22)
        canvas.text(label, (x + icon_width, self.rect.centery), style, ink)


def icon_button(centre: Point, name: str, icon: str, on_press: Callable[[], object]) -> Button:
    return Button(around(centre, 40), name, on_press, icon, "quiet", label="", tip=name)


@dataclass
class Card(Widget):
    """A large button whose face the screen draws."""

    on_press: Callable[[], object]
    face: Callable[[Canvas, FRect], None]
    chosen: bool = False

    def __post_init__(self) -> None:
        self.radius = PANEL_RADIUS

    def activate(self) -> None:
        self.on_press()

    def draw(self, canvas: Canvas, look: Look) -> None:
        fill = mix(PANEL, ACCENT, 0.12) if self.chosen else PANEL
        canvas.box(self.rect, lighter(fill, 0.035) if look.pointer else fill, self.radius)
        if self.chosen:
            canvas.box(self.rect, mix(PANEL, ACCENT, 0.7), self.radius, outline=1.5)
        self.face(canvas, self.rect)


@dataclass
class Choice(Widget, Generic[Value]):
    """A row of options, one of which is chosen."""

    options: Mapping[Value, str]
    value: Value
    on_change: Callable[[Value], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.box(self.rect, mix(PANEL, RAISED, 0.6), self.radius)
        for (value, label), cell in zip(self.options.items(), self._cells(), strict=True):
            hovered = look.pointer and cell.collidepoint(look.pointer)
            if value == self.value:
                canvas.box(cell, mix(RAISED, ACCENT, 0.28), self.radius - 3)
            style = canvas.fitted(label, LABEL, cell.w - 8)
            canvas.text(
                label, cell.center, style, TEXT if value == self.value or hovered else MUTED, CENTRE
            )

    def click(self, at: Point) -> None:
        self._choose(int((at[0] - self.rect.x) / self.rect.w * len(self.options)))

    def activate(self) -> None:
        self._choose((self._index() + 1) % len(self.options))

    def key(self, key: Key) -> bool:
        if key.meaning not in SIDEWAYS:
            return super().key(key)
        self._choose(self._index() + SIDEWAYS[key.meaning])
        return True

    def _index(self) -> int:
        return list(self.options).index(self.value) if self.value in self.options else -1

    def _choose(self, index: int) -> None:
        if index in range(len(self.options)) and index != self._index():
            self.on_change(list(self.options)[index])

    def _cells(self) -> list[FRect]:
        return columns(self.rect.inflate(-8, -8), len(self.options), 0)


@dataclass
class Toggle(Widget):
    value: bool
    on_change: Callable[[bool], object]

    def activate(self) -> None:
        self.on_change(not self.value)

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.text(self.name, self.rect.move(4, 0).midleft, LABEL)
        track = FRect(0, 0, 44, 26).move_to(midright=self.rect.move(-4, 0).midright)
        fill = ACCENT if self.value else lighter(LINE, 0.05)
        canvas.box(track, lighter(fill, HOVER_LIGHT) if look.pointer else fill, 13)
        knob = around((track.centerx + (9 if self.value else -9), track.centery), 20)
        canvas.box(knob, BACKGROUND if self.value else MUTED, 10)


@dataclass
class Slider(Widget):
    """With `shown` it has a line of text above its track: its name, and that for its value."""

    value: int
    values: range
    on_change: Callable[[int], object]
    shown: str | None = None
    key_step: int = 1

    def draw(self, canvas: Canvas, look: Look) -> None:
        track = self._track()
        if self.shown is not None:
            canvas.text(self.name, (self.rect.left + 4, self.rect.top + 12), LABEL)
            canvas.text(self.shown, (self.rect.right - 4, self.rect.top + 12), BODY, MUTED, RIGHT)
        share = (self._within(self.value) - self.values[0]) / max(len(self.values) - 1, 1)
        knob = (track.left + share * track.w, track.centery)
        canvas.box(track.inflate(8, 0), LINE, 3)
        canvas.box(FRect(track.left - 4, track.top, share * track.w + 4, track.h), ACCENT, 3)
        canvas.box(around(knob, 20 if look.pointer else 16), TEXT, 10)

    def drag(self, at: Point) -> None:
        track = self._track()
        self._set(self.values[0] + round((at[0] - track.x) / track.w * (len(self.values) - 1)))

    def key(self, key: Key) -> bool:
        if key.meaning in SIDEWAYS:
            self._set(self.value + SIDEWAYS[key.meaning] * self.key_step)
        return key.meaning in SIDEWAYS

    def _within(self, value: int) -> int:
        return min(max(value, self.values[0]), self.values[-1])

    def _set(self, value: int) -> None:
        if self._within(value) != self.value:
            self.on_change(self._within(value))

    def _track(self) -> FRect:
        y = self.rect.centery if self.shown is None else self.rect.bottom - 13
        return around((self.rect.centerx, y), self.rect.w - 20, 6)
