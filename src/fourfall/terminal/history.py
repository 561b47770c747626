"""The views of Your games: a few lines of progress above the list."""

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.history import Connect4History
from fourfall.screens.dates.context import short_date
from fourfall.screens.inputs import Input
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.pages import BACK
from fourfall.screens.tetris.history import TetrisHistory
from fourfall.terminal.ui.menu import Item, Menu
from fourfall.terminal.ui.sheet import shortened, sparkline

ENTRY_WIDTH = 60


class ListView(Menu[ListPage]):
    width = 78

    @property
    def least_size(self) -> tuple[int, int]:
        return self.width, super().least_size[1]

    def text(self) -> list[str]:
        keys = [command.hint for command in self.page.commands() if command.name != BACK]
        hints = [f"{caps[0] if caps else 'Enter'}: {label.lower()}" for caps, label in keys[::-1]]
        return ["   ".join(hints) or self.page.when_empty]

    def items(self) -> list[Item]:
        entries = map(_entry_item, self.page.entries)
        return [*self.option_items(), *entries, self.command_item(self.page.back())]

    def handle(self, event: Input) -> bool:
        is_used = super().handle(event)
        self.page.select(self.selected - len(self.page.options()))
        return is_used


def _entry_item(entry: Entry) -> Item:
    words = entry.detail if entry.title in entry.detail else f"{entry.title}: {entry.detail}"
    last_part = "".join(words.rpartition(" · ")[1:])  # such as "· 3 moves"
    label = shortened(words, ENTRY_WIDTH, len(last_part) if len(last_part) < ENTRY_WIDTH / 2 else 0)
    return Item(label, short_date(entry.played), entry.open)


class Connect4HistoryView(ListView):
    page: Connect4History

    def text(self) -> list[str]:
        page = self.page
        results = zip(("Won", "Drawn", "Lost"), *page.record.values(), strict=True)
        return [
            _row("Without help", *map(wording.seat, page.record)),
            *(_row(*cells) for cells in results),
            f"Accuracy: {page.about_accuracy} {sparkline(page.accuracies.shares, self.is_unicode)}",
            f"Puzzles solved: {page.puzzles_solved:,}",
            "",
            *super().text(),
        ]


def _row(name: object, *counts: object) -> str:
    return f"{name:12}" + "".join(f"{count:>10}" for count in counts)


class TetrisHistoryView(ListView):
    page: TetrisHistory

    def text(self) -> list[str]:
        if not ((progress := self.page.progress) and progress.values):
            return super().text()
        return [
            "   ".join(f"{name}: {value}" for name, value in progress.figures().items()),
            f"{progress.measure}, game by game",
            sparkline(progress.shares(), self.is_unicode),
            "",
            *super().text(),
        ]
