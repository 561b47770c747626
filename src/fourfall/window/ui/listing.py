"""A scrolling list."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from fourfall.screens.inputs import Input
from fourfall.screens.palette import ACCENT, LINE, PANEL, RAISED, mix
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, Point
from fourfall.window.ui.widgets import Look, Widget

BAR_ROOM = 10


@dataclass
class Scroll:
    """What a screen keeps for a list from frame to frame."""

    top: int = 0  # the first row in view
    followed: tuple[int, int] | None = None  # the selection last brought into view, and the room

    def follow(self, row: int, room: int, rows: int) -> None:
        """Bring a newly selected row into view, and keep within the list."""
        if (row, room) != self.followed:
            self.top, self.followed = min(max(self.top, row - room + 1), row), (row, room)
        self.top = max(min(self.top, rows - room), 0)


def draw_scroll_bar(canvas: Canvas, rect: FRect, top: int, room: int, rows: int) -> None:
    if rows > room:
        each = rect.h / rows
        canvas.box(FRect(rect.right - 4, rect.top + top * each, 4, room * each), LINE, 2)


@dataclass
class Listing(Widget):
    """`on_open` is for Enter, and for a click on the item that is already selected."""

    count: int
    selected: int
    state: Scroll
    draw_item: Callable[[Canvas, FRect, int], None]
    on_select: Callable[[int], object]
    on_open: Callable[[], object] = lambda: None
    row_height: float = 48

    def draw(self, canvas: Canvas, look: Look) -> None:
        self.state.follow(self.selected, self._room, self.count)
        for index, cell in self._cells().items():
            if index == self.selected:
                canvas.box(cell.inflate(0, -2), mix(PANEL, ACCENT, 0.12), 8)
                canvas.box(cell.inflate(0, -2), ACCENT, 8, outline=1.5)
            elif look.pointer and cell.collidepoint(look.pointer):
                canvas.box(cell.inflate(0, -2), RAISED, 8)
            self.draw_item(canvas, cell, index)
        draw_scroll_bar(canvas, self.rect, self.state.top, self._room, self.count)

    def activate(self) -> None:
        if self.count:
            self.on_open()

    def click(self, at: Point) -> None:
        for index, cell in self._cells().items():
            if cell.collidepoint(at):
                self.on_open() if index == self.selected else self.on_select(index)

    def scroll(self, steps: int) -> None:
        self.state.top -= steps

    def key(self, key: Input) -> bool:
        steps = {"up": -1, "down": 1}
        steps |= {"home": -self.selected, "end": self.count - 1 - self.selected}
        target = self.selected + steps.get(key.meaning, 0)
        if target == self.selected or target not in range(self.count):
            return super().key(key)
        self.on_select(target)
        return True

    @property
    def _room(self) -> int:
        return max(int(self.rect.h // self.row_height), 1)

    def _cells(self) -> dict[int, FRect]:
        flow = Flow(self.rect.move_to(w=self.rect.w - (BAR_ROOM if self.count > self._room else 0)))
        shown = range(self.count)[self.state.top :][: self._room]
        return {index: flow.take(self.row_height) for index in shown}
