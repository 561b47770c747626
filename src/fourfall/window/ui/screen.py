"""The base of every screen, and of the dialogs that lie over one."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from fourfall.play.palette import LINE, MUTED, PANEL, RAISED, TEXT, mix
from fourfall.window.ui.canvas import CENTRE, Canvas, Flow, around, columns
from fourfall.window.ui.form import Form
from fourfall.window.ui.keys import Key
from fourfall.window.ui.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    FIGURE,
    HEADER_HEIGHT,
    LABEL,
    MARGIN,
    PADDING,
    PANEL_RADIUS,
    STRONG,
    TITLE,
)
from fourfall.window.ui.widgets import Button, Widget, icon_button

if TYPE_CHECKING:
    from fourfall.window.app import App

Tool = tuple[str, str, Callable[[], object]]
"""A name, an icon, and what it does."""

HEADER_Y = 42
KEY_CAP = CAPTION._replace(size=12)


class Screen:
    """Override `draw`, which also adds the widgets, and whichever of the rest you need."""

    is_overlay = False
    first_focus = ""

    def __init__(self, app: "App") -> None:
        self.app, self.profile = app, app.profile
        self.form = Form(self.first_focus)

    @property
    def is_moving(self) -> bool:
        """Whether it needs frames although there is no input."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, milliseconds: int) -> None:
        """Time has passed while it was on top."""

    def key(self, key: Key) -> None:
        if key.is_down and not self.form.key(key) and not key.is_repeat:
            self.shortcuts().get(key.meaning, lambda: None)()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"escape": self.close}

    def shown(self) -> None:
        """It has come to the top."""

    def lost_focus(self) -> None:
        """The player has gone to another window."""

    def closing(self) -> None:
        """It is leaving the stack, perhaps because the program is ending."""

    def close(self) -> None:
        self.app.close(self)

    def setter(self, name: str) -> Callable[[object], None]:
        """For a widget that changes a setting."""
        return lambda value: self.profile.change(**{name: value})

    def add(self, canvas: Canvas, *widgets: Widget) -> None:
        for widget in widgets:
            self.form.add(canvas, widget)

    def header(
        self, canvas: Canvas, title: str, subtitle: str = "", tools: Sequence[Tool] = ()
    ) -> FRect:
        """Draw the way back, the title and some tools. Returns the room below them."""
        self.add(canvas, icon_button((MARGIN + 5, HEADER_Y), "Back", "back", self.close))
        width = canvas.text(title, (MARGIN + 28, HEADER_Y), TITLE)
        canvas.text(subtitle, (MARGIN + 42 + width, HEADER_Y + 1), LABEL._replace(size=14), MUTED)
        self.toolbar(canvas, tools)
        area = canvas.area
        return FRect(MARGIN, HEADER_HEIGHT, area.w - 2 * MARGIN, area.h - HEADER_HEIGHT - MARGIN)

    def toolbar(self, canvas: Canvas, tools: Sequence[Tool]) -> None:
        for index, (name, icon, action) in enumerate(tools):
            x = canvas.area.right - MARGIN - 12 - 44 * (len(tools) - 1 - index)
            self.add(canvas, icon_button((x, HEADER_Y), name, icon, action))

    def button_row(
        self, canvas: Canvas, rect: FRect, tools: Sequence[Tool], primary: str = ""
    ) -> None:
        for (name, icon, action), cell in zip(tools, columns(rect, len(tools), 10), strict=True):
            self.add(
                canvas, Button(cell, name, action, icon, "primary" if name == primary else "plain")
            )

    def offer(
        self,
        canvas: Canvas,
        rect: FRect,
        summary: str,
        resume: Callable[[], object],
        discard: Callable[[], object],
    ) -> None:
        """A strip that offers a game that was left halfway."""
        inside = panel(canvas, rect).rest
        canvas.text("You left a game unfinished", (inside.left + 4, inside.centery - 12), STRONG)
        canvas.text(summary, (inside.left + 4, inside.centery + 12), BODY._replace(size=14), MUTED)
        buttons = FRect(0, 0, 280, CONTROL_HEIGHT).move_to(midright=inside.midright)
        self.button_row(
            canvas, buttons, [("Discard", "", discard), ("Continue", "", resume)], "Continue"
        )


class Dialog(Screen):
    """A panel in the middle, over the dimmed screen beneath."""

    is_overlay = True

    def frame(self, canvas: Canvas, title: str, width: float, height: float) -> Flow:
        """Draw the panel and its title. Returns the room inside."""
        rect = around(canvas.area.center, width, height)
        canvas.box(rect, PANEL, 20)
        canvas.box(rect, LINE, 20, outline=1)
        flow = Flow(rect.inflate(-56, -56))
        canvas.text(title, flow.take(32, 16).center, FIGURE._replace(size=24), align=CENTRE)
        return flow

    def footer(self, canvas: Canvas, flow: Flow, tools: Sequence[Tool]) -> None:
        """Buttons along the bottom. The one with the first focus stands out."""
        rect = FRect(0, 0, flow.rest.w, CONTROL_HEIGHT).move_to(bottomleft=flow.rest.bottomleft)
        self.button_row(canvas, rect, tools, self.first_focus)


class Help(Dialog):
    """How to play: a few words, and every key."""

    first_focus = "Got it"
    ROW = 34

    def __init__(
        self, app: "App", words: str, keys: Sequence[tuple[list[str], str]], note: str
    ) -> None:
        super().__init__(app)
        self._words, self._keys, self._note = words, keys, note

    def draw(self, canvas: Canvas) -> None:
        rows = -(-len(self._keys) // 2)
        flow = self.frame(canvas, "How to play", 680, 320 + rows * self.ROW)
        canvas.paragraph(self._words, flow.take(66, 16))
        halves = columns(flow.take(rows * self.ROW, 16), 2, 56)
        for index, (caps, label) in enumerate(self._keys):
            half = halves[index // rows]
            y = half.top + (index % rows + 0.5) * self.ROW
            canvas.text(label, (half.left, y), LABEL)
            key_caps(canvas, caps, (half.right - caps_width(canvas, caps), y))
        canvas.paragraph(self._note, flow.take(40), BODY._replace(size=13), MUTED)
        self.footer(canvas, flow, [("Got it", "", self.close)])


def panel(canvas: Canvas, rect: FRect, caption: str = "") -> Flow:
    """Draw a panel, perhaps with a caption. Returns the room inside."""
    canvas.box(rect, PANEL, PANEL_RADIUS)
    flow = Flow(rect.inflate(-2 * PADDING, -2 * PADDING + 4))
    if caption:
        canvas.text(caption, flow.take(18, 10).midleft, CAPTION, MUTED)
    return flow


def caps_width(canvas: Canvas, caps: Sequence[str]) -> float:
    """The width of some key caps, each with a small gap after it."""
    return sum(max(canvas.width_of(cap, KEY_CAP) + 16, 26) + 4 for cap in caps)


def key_caps(canvas: Canvas, caps: Sequence[str], at: tuple[float, float]) -> None:
    """Draw keys as they look on a keyboard."""
    for index, cap in enumerate(caps):
        x = at[0] + caps_width(canvas, caps[:index])
        rect = FRect(x, at[1] - 12, caps_width(canvas, [cap]) - 4, 24)
        canvas.box(rect, RAISED, 6)
        canvas.text(cap, rect.center, KEY_CAP, mix(MUTED, TEXT, 0.4), CENTRE)
