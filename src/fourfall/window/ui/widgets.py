"""Widgets. A view makes them afresh for each frame, so they hold no state of their own."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, NamedTuple

from pygame import FRect

from fourfall.screens.inputs import Input
from fourfall.screens.palette import (
    ACCENT,
    CONTROL,
    LINE,
    LIP,
    MUTED,
    ON_ACCENT,
    PANEL,
    RAISED,
    TEXT,
    darker,
    mix,
    themed,
)
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Point, around
from fourfall.window.ui.parts import slab
from fourfall.window.ui.theme import BUTTON, CONTROL_RADIUS, ICON_BUTTON, PANEL_RADIUS

ACTIVATE = ("return", "space")
HOVER_TINT = 0.07


def hovered(colour: str) -> str:
    return mix(colour, themed(ACCENT, TEXT), HOVER_TINT)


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
    focused_by_click: ClassVar[bool] = True

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self.rect.inflate(8, 8), ACCENT, self.radius + 4, outline=2)

    def activate(self) -> None:
        """Enter, Space or, unless `click` says otherwise, a click."""

    def click(self, at: Point) -> None:
        self.activate()

    def press(self, at: Point) -> None:
        """The pointer went down on it."""
        self.drag(at)

    def drag(self, at: Point) -> None:
        """The pointer has moved since it went down on it."""

    def hover(self, at: Point) -> None:
        """The pointer moved over it."""

    def scroll(self, steps: int) -> None:
        """The wheel turned over it."""

    def typed(self, text: str) -> None:
        """Characters were typed while it had the focus."""

    def key(self, key: Input) -> bool:
        """Returns whether it used the key."""
        if key.meaning in ACTIVATE and key.is_press:
            self.activate()
        return key.meaning in ACTIVATE


@dataclass
class Button(Widget):
    on_press: Callable[[], object]
    icon: str = ""
    kind: Literal["plain", "primary", "quiet"] = "plain"
    label: str | None = None  # if it differs from the name
    colour: str = ""
    focused_by_click = False  # so that the keys stay where they were, such as on the board

    def activate(self) -> None:
        self.on_press()

    def draw(self, canvas: Canvas, look: Look) -> None:
        fill, lip, ink = {
            "plain": (CONTROL, themed(LINE, LIP), TEXT),
            "primary": (ACCENT, darker(ACCENT, 0.3), ON_ACCENT),
            "quiet": ("", "", TEXT if look.pointer else MUTED),
        }[self.kind]
        ink = self.colour or ink
        if not self.enabled:
            # It lies flat and its words stay readable. Only a lone icon fades.
            fill, lip = fill and mix(PANEL, RAISED, 0.7), ""
            ink = mix(MUTED, PANEL, 0.55 if self.label == "" else 0.1)
        elif look.pointer:
            fill = hovered(fill) if fill else RAISED
        if lip:
            slab(canvas, self.rect, fill, self.radius, lip)
            canvas.box(self.rect, themed(lip, fill), self.radius, outline=1)
        elif fill:
            canvas.box(self.rect, fill, self.radius)
        label = self.name if self.label is None else self.label
        icon_width = (28 if label else 20) if self.icon else 0
        style = canvas.fitted(label, BUTTON, self.rect.w - 16 - icon_width)
        x = self.rect.centerx - (canvas.width_of(label, style) + icon_width) / 2
        if self.icon:
            canvas.icon(self.icon, (x + 10, self.rect.centery), ink, 20 if label else 22)
        canvas.text(label, (x + icon_width, self.rect.centery), style, ink)


def icon_button(centre: Point, name: str, icon: str, on_press: Callable[[], object]) -> Button:
    return Button(around(centre, ICON_BUTTON), name, on_press, icon, "quiet", label="", tip=name)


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
        fill = mix(PANEL, ACCENT, 0.08) if self.chosen else PANEL
        slab(canvas, self.rect, hovered(fill) if look.pointer else fill, self.radius)
        if self.chosen:
            canvas.box(self.rect, ACCENT, self.radius, outline=2.5)
        self.face(canvas, self.rect)
