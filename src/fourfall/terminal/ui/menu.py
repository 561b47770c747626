"""Any page as a menu in a panel, worked by the arrow keys or the mouse."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wcwidth import center, rjust, width, wrap

from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.inputs import CLICK, POINT, SIDEWAYS, WHEEL_DOWN, WHEEL_UP, Input
from fourfall.screens.palette import ACCENT, BACKGROUND, MUTED, PANEL, TEXT
from fourfall.terminal.ui.sheet import Sheet, shortened
from fourfall.terminal.ui.view import Shown_co, View

STEPS = {"up": -1, "down": 1, "tab": 1, WHEEL_UP: -1, WHEEL_DOWN: 1}
ACTIVATE = ("return", "space", CLICK)
MORE = " more "
FRAME_WIDTH, FRAME_HEIGHT, VALUE_WIDTH = 6, 4, 11


class Item(NamedTuple):
    """An item either does something, or is an option."""

    label: str
    value: str = ""
    act: Callable[[], object] | None = None
    option: Option | None = None

    def line(self, room: int) -> str:
        """A value that is too long is shortened before its last part, such as "· 3 moves"."""
        label = shortened(self.label, room)
        left = room - width(label)
        last_part = "".join(self.value.rpartition(" · ")[1:])
        keep = len(last_part) if width(last_part) < left - 1 else 0
        return label + rjust(shortened(self.value, left - 1, keep) if left > 1 else "", left)


class Menu(View[Shown_co]):
    width, is_unicode = 58, True
    hint = "↑↓ choose   ←→ change   Enter select   Esc back"

    def __init__(self, page: Shown_co) -> None:
        super().__init__(page)
        self.selected = 0
        self._rows: dict[int, int] = {}  # the item on each line of the screen
        self._value_middle = 0

    def title(self) -> str:
        return " · ".join(filter(None, [self.page.title, self.page.subtitle]))

    def text(self) -> list[str]:
        return self.page.text()

    def items(self) -> list[Item]:
        """What most players want comes first, then the options, and then the rest."""
        commands = [command for command in self.page.commands() if command.place is not Place.KEY]
        first = [command for command in commands if command.place is Place.PRIMARY]
        first[:0] = [command for command in commands if first and command.place is Place.CARD]
        rest = [command for command in commands if command not in first]
        return [*map(self.command_item, first), *self.option_items(), *map(self.command_item, rest)]

    def command_item(self, command: Command) -> Item:
        return Item(command.name, command.detail, partial(self.page.stage.run, command))

    def option_items(self) -> list[Item]:
        options = self.page.options()
        return [Item(o.name, f"‹ {center(o.shown, VALUE_WIDTH)} ›", option=o) for o in options]

    def handle(self, event: Input) -> bool:
        items, name = self.items(), event.meaning
        if name in (CLICK, POINT) and event.cell[1] not in self._rows:
            return False
        chosen = self._rows[event.cell[1]] if name in (CLICK, POINT) else self.selected
        self.selected = (min(chosen, len(items) - 1) + STEPS.get(name, 0)) % len(items)
        item = items[self.selected]
        if item.option and item.option.ask and name == "return":
            item.option.ask()
        elif item.option and name in (*SIDEWAYS, *ACTIVATE):
            is_leftwards = name == CLICK and event.cell[0] < self._value_middle
            item.option.cycle(-1 if is_leftwards else SIDEWAYS.get(name, 1))
        elif item.act and name in ACTIVATE and event.is_press:
            self.page.stage.attempt(item.act)
        return name in (*STEPS, *SIDEWAYS, *ACTIVATE)

    def draw(self, sheet: Sheet) -> None:
        self.is_unicode = sheet.is_unicode
        items, inside = self.items(), self.width - FRAME_WIDTH
        words = [line for text in self.text() for line in wrap(text, inside) or [""]]
        words += [""] if words else []
        room = max(sheet.height - FRAME_HEIGHT - 2 - len(words), 1)
        first = max(min(self.selected - room // 2, len(items) - room), 0)
        height = len(words) + min(len(items), room) + FRAME_HEIGHT
        left, top = (sheet.width - self.width) // 2, max((sheet.height - height - 1) // 2, 0)
        sheet.panel(left, top, self.width, height, self.title())
        for offset, line in enumerate(words):
            sheet.put(left + 3, top + 2 + offset, line, MUTED)
        self._rows = dict(enumerate(range(len(items))[first : first + room], top + 2 + len(words)))
        self._value_middle = left + self.width - VALUE_WIDTH
        for y, index in self._rows.items():
            item, is_selected = items[index], index == self.selected
            line = f" {item.line(inside)} "
            ink, paper = (BACKGROUND, ACCENT) if is_selected else (TEXT, PANEL)
            sheet.put(left + 2, y, line, ink, paper, marked=is_selected)
        for y, is_cut in ((top, first > 0), (top + height - 1, first + room < len(items))):
            sheet.put(left + self.width - len(MORE) - 2, y, MORE if is_cut else "", MUTED)
        if not self.page.is_overlay:
            sheet.centre(sheet.width // 2, top + height, self.hint, MUTED)
