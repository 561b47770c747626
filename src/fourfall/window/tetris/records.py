"""The best games of a mode, as a table."""

from pygame import FRect

from fourfall.screens.dates.context import short_date
from fourfall.screens.palette import MUTED, TEXT, YELLOW
from fourfall.screens.tetris import wording
from fourfall.screens.tetris.history import RecordsPage
from fourfall.window.dialogs import ListView
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, columns
from fourfall.window.ui.theme import CAPTION, CONTROL_HEIGHT, GAP, LABEL, SMALL_GAP


class RecordsView(ListView):
    page: RecordsPage
    row_height = 42

    def draw_titles(self, canvas: Canvas, flow: Flow) -> None:
        for title, (_, cell) in self._cells(flow.take(CAPTION.line, SMALL_GAP), 0).items():
            canvas.label(title, cell, CAPTION, MUTED, RIGHT)

    def draw_entry(self, canvas: Canvas, rect: FRect, index: int) -> None:
        place = Flow(rect).left(CONTROL_HEIGHT)
        canvas.label(str(index + 1), place, LABEL, MUTED if index else YELLOW, CENTRE)
        for title, (text, cell) in self._cells(rect, index).items():
            is_ranked = title == wording.ranked_by(self.page.contest.mode)
            canvas.label(text, cell, LABEL, TEXT if is_ranked else MUTED, RIGHT)

    def _cells(self, row: FRect, index: int) -> dict[str, tuple[str, FRect]]:
        entry = self.page.entries[index]
        texts = {**entry.figures, "Played": short_date(entry.played)}
        rects = columns(row.inflate(-2 * GAP, 0), len(texts), 0)
        return dict(zip(texts, zip(texts.values(), rects, strict=True), strict=True))
