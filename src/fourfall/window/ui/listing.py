"""A scrolling list, in one column or more."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from fourfall.play.inputs import SIDEWAYS, Input
from fourfall.play.palette import ACCENT, LINE, PANEL, RAISED, mix
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Point
from fourfall.window.ui.widgets import Look, Widget

BAR_ROOM = 10


@dataclass
class Scroll:
    """What a screen keeps for a list from frame to frame."""

    top: int = 0  # the first row in view
    followed: tuple[int, int] | None = None  # the selection last brought into view, and the room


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
    across: int = 1

    def draw(self, canvas: Canvas, look: Look) -> None:
        self._follow_selection()
        for index, cell in self._cells().items():
            if index == self.selected:
                canvas.box(cell.inflate(0, -2), mix(PANEL, ACCENT, 0.2), 8)
            elif look.pointer and cell.collidepoint(look.pointer):
                canvas.box(cell.inflate(0, -2), RAISED, 8)
            self.draw_item(canvas, cell, index)
        if self._rows > self._room:
            each = self.rect.h / self._rows
            top = self.rect.top + self.state.top * each
            canvas.box(FRect(self.rect.right - 4, top, 4, self._room * each), LINE, 2)

    def activate(self) -> None:
        if self.count:
            self.on_open()

    def click(self, at: Point) -> None:
        for index, cell in self._cells().items():
            if cell.collidepoint(at):
                self.on_open() if index == self.selected else self.on_select(index)

    def scroll(self, steps: int) -> None:
        self.state.top = max(min(self.state.top - steps, self._rows - self._room), 0)

    def key(self, key: Input) -> bool:
        steps = {"up": -self.across, "down": self.across} | (SIDEWAYS if self.across > 1 else {})
        steps |= {"home": -self.selected, "end": self.count - 1 - self.selected}
        target = self.selected + steps.get(key.meaning, 0)
        if target == self.selected or target not in range(self.count):
            return super().key(key)
        self.on_select(target)
        return True

    @property
    def _rows(self) -> int:
        return -(-self.count // self.across)

    @property
    def _room(self) -> int:
        return max(int(self.rect.h // self.row_height), 1)

    def _follow_selection(self) -> None:
        if (self.selected, self._room) != self.state.followed:
            row = max(self.selected, 0) // self.across
            self.state.top = min(max(self.state.top, row - self._room + 1), row)
            self.state.followed = self.selected, self._room
        self.scroll(0)

    def _cells(self) -> dict[int, FRect]:
        width = (self.rect.w - (BAR_ROOM if self._rows > self._room else 0)) / self.across
        first = self.state.top * self.across
        cells = {}
        for index in range(first, min(first + self._room * self.across, self.count)):
            row, column = divmod(index - first, self.across)
            cell = FRect(column * width, row * self.row_height, width, self.row_height)
            cells[index] = cell.move(self.rect.topleft)
        return cells
