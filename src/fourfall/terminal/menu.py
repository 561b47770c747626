"""A menu in a panel, worked by the arrow keys or the mouse."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from fourfall.play.palette import ACCENT, BACKGROUND, MUTED, PANEL, TEXT
from fourfall.terminal.app import App, Screen
from fourfall.terminal.device import CLICK, POINT, Input
from fourfall.terminal.sheet import Sheet

Value = TypeVar("Value")

STEPS = {"up": -1, "down": 1, "tab": 1}
SIDEWAYS = {"left": -1, "right": 1}
HINT = "↑↓ choose   ←→ change   Enter select   Esc back"


class Item(NamedTuple):
    """An item either does something, or has a value that `step` moves."""

    label: str
    act: Callable[[], object] | None = None
    value: str = ""
    step: Callable[[int], object] | None = None


def option(
    label: str,
    values: Sequence[Value],
    value: Value,
    change: Callable[[Value], object],
    shown: str = "",
) -> Item:
    def step(by: int) -> None:
        change(values[((values.index(value) if value in values else 0) + by) % len(values)])

    return Item(label, None, shown or str(value).title(), step)


class Menu(Screen):
    """Override `items`, and `text` for words above them."""

    title = ""
    width = 56

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selected = 0
        self._rows: dict[int, int] = {}  # the item on each line of the screen
        self._value_middle = 0

    def items(self) -> list[Item]:
        raise NotImplementedError

    def text(self) -> list[str]:
        return []

    def back(self) -> None:
        self.close()

    def setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.profile.change(**{name: value})

    def handle(self, event: Input) -> None:
        if not event.is_down:
            return
        items, name = self.items(), event.name
        if name in (CLICK, POINT):
            if event.at[1] not in self._rows:
                return
            self.selected = self._rows[event.at[1]]
        self.selected = (min(self.selected, len(items) - 1) + STEPS.get(name, 0)) % len(items)
        item = items[self.selected]
        if name in ("escape", "q") and not event.is_repeat:
            self.back()
        elif item.step and name in (*SIDEWAYS, "return", "space", CLICK):
            is_leftwards = name == CLICK and event.at[0] < self._value_middle
            item.step(-1 if is_leftwards else SIDEWAYS.get(name, 1))
        elif item.act and name in ("return", "space", CLICK) and not event.is_repeat:
            self.app.attempt(item.act)

    def draw(self, sheet: Sheet) -> None:
        items, inside = self.items(), self.width - 6
        words = [line for text in self.text() for line in textwrap.wrap(text, inside) or [""]]
        words += [""] if words else []
        room = max(sheet.height - 6 - len(words), 1)
        first = max(min(self.selected - room // 2, len(items) - room), 0)
        height = len(words) + min(len(items), room) + 4
        left, top = (sheet.width - self.width) // 2, max((sheet.height - height - 1) // 2, 0)
        sheet.panel(left, top, self.width, height, self.title)
        for offset, line in enumerate(words):
            sheet.put(left + 3, top + 2 + offset, line, MUTED)
        self._rows = dict(
            enumerate(range(first, min(first + room, len(items))), top + 2 + len(words))
        )
        self._value_middle = left + inside - 4
        for y, index in self._rows.items():
            item, is_selected = items[index], index == self.selected
            value = f"‹ {item.value:^11} ›" if item.step else item.value
            line = f" {item.label:{inside - len(value)}}{value} "
            ink, paper = (BACKGROUND, ACCENT) if is_selected else (TEXT, PANEL)
            sheet.put(left + 2, y, line, ink, paper, marked=is_selected)
        if not self.is_overlay:
            sheet.centre(sheet.width // 2, top + height, HINT, MUTED)


class Help(Menu):
    title, width, is_overlay = "How to play", 60, True

    def __init__(self, app: App, words: str, keys: Sequence[tuple[list[str], str]]) -> None:
        super().__init__(app)
        rows = [f"{label}: {' '.join(caps)}" for caps, label in keys]
        half = -(-len(rows) // 2)
        pairs = zip(rows[:half], [*rows[half:], ""], strict=False)
        self._text = [words, "", *(f"{one:28}{other}" for one, other in pairs)]

    def text(self) -> list[str]:
        return self._text

    def items(self) -> list[Item]:
        return [Item("Got it", self.close)]
