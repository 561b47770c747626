"""The view of a player's progress: a table, and a bar for each game's accuracy."""

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.history import Connect4ProgressPage
from fourfall.terminal.ui.menu import Item, Menu
from fourfall.terminal.ui.sheet import sparkline


class Connect4ProgressView(Menu[Connect4ProgressPage]):
    hint = "Esc back"

    def text(self) -> list[str]:
        page = self.page
        table = [_row(wording.seat(level), *score) for level, score in page.record.items()]
        graph = sparkline(page.accuracies.shares, self.is_unicode)
        return [
            _row("Against", "Won", "Drawn", "Lost"),
            *table,
            "",
            f"Accuracy  {graph}",
            page.about_accuracy,
            "",
            f"Puzzles solved: {page.puzzles_solved:,}",
        ]

    def items(self) -> list[Item]:
        return [self.command_item(self.page.back())]


def _row(name: str, *counts: object) -> str:
    return f"{name:10}" + "".join(f"{count:>8}" for count in counts)
