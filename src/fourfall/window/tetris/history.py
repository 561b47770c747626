"""The view of Your games: a list, or a mode's records as a table under a graph of its progress."""

from pygame import FRect

from fourfall.screens.dates.context import short_date
from fourfall.screens.palette import ACCENT, MUTED, TEXT
from fourfall.screens.tetris.history import TetrisHistory
from fourfall.window.dialogs import ListView
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, columns, rows
from fourfall.window.ui.parts import draw_graph, panel
from fourfall.window.ui.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    SMALL_GAP,
    STRONG,
)

PROGRESS_HEIGHT, FIGURES_WIDTH, TABLE_ROW = 150, 260, 42


class TetrisHistoryView(ListView):
    page: TetrisHistory

    def draw(self, canvas: Canvas) -> None:
        self.row_height = TABLE_ROW if self.page.shows_records else ListView.row_height
        super().draw(canvas)

    def draw_progress(self, canvas: Canvas, flow: Flow) -> None:
        if not ((progress := self.page.progress) and progress.values):
            return
        row, figures = Flow(flow.take(PROGRESS_HEIGHT, GAP)), progress.figures()
        lines = rows(panel(canvas, row.left(FIGURES_WIDTH, GAP)).rest, len(figures))
        for (name, value), line in zip(figures.items(), lines, strict=True):
            canvas.label(name, line, BODY, MUTED)
            canvas.label(value, line, STRONG, TEXT, RIGHT)
        plot = panel(canvas, row.rest, f"{progress.measure}, game by game").rest.inflate(
            0, -SMALL_GAP
        )
        low, high = min(progress.values), max(progress.values)
        axis = [progress.in_words(value) for value in (low, (low + high) / 2, high)]
        draw_graph(canvas, plot, progress.shares(), axis if high > low else ["", axis[1], ""])

    def draw_titles(self, canvas: Canvas, flow: Flow) -> None:
        if not self.page.shows_records:
            return
        for title, (_, cell) in self._cells(flow.take(CAPTION.line, SMALL_GAP), 0).items():
            canvas.label(title, cell, CAPTION, MUTED, RIGHT)

    def draw_entry(self, canvas: Canvas, rect: FRect, index: int) -> None:
        if not (self.page.progress and self.page.shows_records):
            super().draw_entry(canvas, rect, index)
            return
        place = Flow(rect).left(CONTROL_HEIGHT)
        canvas.label(str(index + 1), place, LABEL, MUTED if index else ACCENT, CENTRE)
        for title, (text, cell) in self._cells(rect, index).items():
            is_ranked = title == self.page.progress.measure
            canvas.label(text, cell, LABEL, TEXT if is_ranked else MUTED, RIGHT)

    def _cells(self, row: FRect, index: int) -> dict[str, tuple[str, FRect]]:
        entry = self.page.entries[index]
        texts = {**entry.figures, "Played": short_date(entry.played)}
        rects = columns(row.inflate(-2 * GAP, 0), len(texts), 0)
        return dict(zip(texts, zip(texts.values(), rects, strict=True), strict=True))
