"""A game's statistics, and a player's progress, as lines of text."""

from itertools import zip_longest

from wcwidth import rjust

from fourfall.screens.tetris.report import GameReport, ReportPage
from fourfall.terminal.ui.menu import Menu
from fourfall.terminal.ui.sheet import shortened

REPORT_WIDTH, HALF, MOST_SPLITS = 78, 34, 14


def report_lines(report: GameReport) -> list[str]:
    """The figures stand beside the clears."""
    each = 9 if len(report.names) > 1 else 12

    def row(name: str, values: list[str]) -> str:
        cells = "".join(rjust(shortened(value, each - 1), each) for value in values)
        return name[: HALF - each * len(values)].ljust(HALF - each * len(values)) + cells

    heading = {"": list(report.names)} if any(report.names) else {}
    left, right = (
        [row(*entry) for entry in (heading | table).items()] if table else []
        for table in (report.beside_headline(report.figures()), report.clears())
    )
    lines = [f"{one}    {other}" for one, other in zip_longest(left, right, fillvalue="")]
    splits = [time for (time,) in report.beside_headline(report.splits()).values()][-MOST_SPLITS:]
    top = " · ".join(filter(None, [report.headline, report.note]))
    return [top, *lines, *([f"Splits: {' '.join(splits)}"] if splits else [])]


class ReportView(Menu[ReportPage]):
    width = REPORT_WIDTH

    def text(self) -> list[str]:
        return report_lines(self.page.report)
