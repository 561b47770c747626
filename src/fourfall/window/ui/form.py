"""The widgets of one screen: which has the focus, and which gets each event."""

from pygame import FRect

from fourfall.screens.inputs import Input
from fourfall.screens.palette import BACKGROUND, TEXT
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Point, around
from fourfall.window.ui.theme import SMALL
from fourfall.window.ui.widgets import Look, Widget

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
TABS = {"tab": 1, "shift tab": -1}
SIDESTEP_COST = 3  # an arrow key prefers a widget in line to a nearer one off to the side


class Form:
    def __init__(self) -> None:
        self.widgets: dict[str, Widget] = {}
        self.focus = ""
        self.shows_focus = False  # only while the keys are in use
        self.pointer: Point | None = None
        self.is_out_of_date = True  # an event may have changed what the widgets were made from
        self._pressed = ""

    @property
    def wants_text(self) -> bool:
        return bool((focused := self._focused()) and focused.takes_text)

    def clear(self) -> None:
        self.widgets.clear()
        self.is_out_of_date = False

    def add(self, canvas: Canvas, widget: Widget) -> None:
        """Draw a widget, and let it take events until the next frame."""
        self.widgets[widget.name] = widget
        is_hovered = self.pointer and widget.enabled and widget.rect.collidepoint(self.pointer)
        widget.draw(canvas, Look(self.pointer if is_hovered else None, widget.name == self.focus))

    def finish(self, canvas: Canvas) -> None:
        """Draw what lies over the widgets."""
        focused = self._focused() if self.shows_focus else None
        if focused:
            focused.draw_focus(canvas)
        if (tipped := focused or self._under_pointer()) and tipped.tip:
            _draw_tip(canvas, tipped)

    def key(self, key: Input) -> bool:
        focused, self.is_out_of_date = self._focused(), True
        if focused and focused.key(key):
            return True
        if key.meaning not in DIRECTIONS | TABS or not self._stops():
            return False
        self.focus = (
            self._neighbour(focused, key.meaning).name if focused else self._stops()[0].name
        )
        return True

    def typed(self, text: str) -> None:
        if focused := self._focused():
            focused.typed(text)

    def move(self, at: Point | None) -> None:
        self.pointer = at
        if at and self._pressed in self.widgets:
            self.widgets[self._pressed].drag(at)
        elif at and (widget := self._under_pointer()):
            widget.hover(at)

    def press(self, at: Point) -> None:
        self.pointer = at
        widget = self._under_pointer()
        self._pressed = widget.name if widget else ""
        if widget:
            self.focus = widget.name if widget.focusable and widget.focused_by_click else self.focus
            widget.press(at)

    def release(self, at: Point) -> None:
        self.pointer, pressed, self._pressed = at, self._pressed, ""
        self.is_out_of_date = True
        if (widget := self._under_pointer()) and widget.name == pressed:
            widget.click(at)

    def scroll(self, steps: int) -> None:
        if widget := self._under_pointer():
            widget.scroll(steps)

    def _focused(self) -> Widget | None:
        widget = self.widgets.get(self.focus)
        return widget if widget and widget.enabled else None

    def _stops(self) -> list[Widget]:
        return [widget for widget in self.widgets.values() if widget.enabled and widget.focusable]

    def _under_pointer(self) -> Widget | None:
        for widget in reversed(self.widgets.values()):
            if self.pointer and widget.enabled and widget.rect.collidepoint(self.pointer):
                return widget
        return None

    def _neighbour(self, focused: Widget, meaning: str) -> Widget:
        stops = self._stops()
        if meaning in TABS:
            index = next((i for i, widget in enumerate(stops) if widget is focused), 0)
            return stops[(index + TABS[meaning]) % len(stops)]
        distances = [(_distance(focused.rect, w.rect, *DIRECTIONS[meaning]), w) for w in stops]
        ahead = [(distance, widget) for distance, widget in distances if distance is not None]
        return min(ahead, key=lambda pair: pair[0])[1] if ahead else focused


def _distance(start: FRect, end: FRect, dx: int, dy: int) -> float | None:
    """How far `end` lies in a direction, or None if it does not."""
    gap_x = max(end.left - start.right, start.left - end.right)
    gap_y = max(end.top - start.bottom, start.top - end.bottom)
    along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
    is_ahead = (end.centerx - start.centerx) * dx + (end.centery - start.centery) * dy > 0
    return along + SIDESTEP_COST * max(aside + 1, 0) if is_ahead and along > -1 else None


def _draw_tip(canvas: Canvas, widget: Widget) -> None:
    is_low = widget.rect.centery > canvas.area.centery
    y = widget.rect.top - 22 if is_low else widget.rect.bottom + 22
    rect = around((widget.rect.centerx, y), canvas.width_of(widget.tip, SMALL) + 20, 28)
    rect.clamp_ip(canvas.area.inflate(-16, -16))
    canvas.box(rect, TEXT, 8)
    canvas.text(widget.tip, rect.center, SMALL, BACKGROUND, CENTRE)
