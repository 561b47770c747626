"""The views that look back: a mode's records as a table, and its progress as a graph."""

from pygame import FRect

from fourfall.screens.dates.context import short_date
from fourfall.screens.palette import MUTED, TEXT, YELLOW
from fourfall.screens.tetris import wording
from fourfall.screens.tetris.history import RecordsPage, TetrisProgressPage
from fourfall.window.dialogs import ListView
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.parts import draw_graph, panel
from fourfall.window.ui.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    FIGURE,
    GAP,
    LABEL,
    MENU_WIDTH,
    SMALL_GAP,
)
from fourfall.window.ui.view import View

FIGURES_HEIGHT, GRAPH_HEIGHT = 100, 400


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
            is_ranked = title == wording.ranked_by(self.page.chooser.mode)
            canvas.label(text, cell, LABEL, TEXT if is_ranked else MUTED, RIGHT)

    def _cells(self, row: FRect, index: int) -> dict[str, tuple[str, FRect]]:
        entry = self.page.entries[index]
        texts = {**entry.figures, "Played": short_date(entry.played)}
        rects = columns(row.inflate(-2 * GAP, 0), len(texts), 0)
        return dict(zip(texts, zip(texts.values(), rects, strict=True), strict=True))


class TetrisProgressView(View[TetrisProgressPage]):
    @property
    def first_focus(self) -> str:
        return self.page.options()[0].name

    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        options, top, graph = stacked(room, CONTROL_HEIGHT, FIGURES_HEIGHT, GRAPH_HEIGHT, gap=GAP)
        self.option_row(canvas, options)
        figures = page.figures()
        for (name, value), rect in zip(
            figures.items(), columns(top, len(figures), GAP), strict=True
        ):
            canvas.label(value, panel(canvas, rect, name).rest, FIGURE)
        plot = panel(canvas, graph, f"{page.measure}, game by game").rest.inflate(0, -2 * GAP)
        if page.values:
            low, high = min(page.values), max(page.values)
            axis = [page.in_words(value) for value in (low, (low + high) / 2, high)]
            draw_graph(canvas, plot, page.shares(), axis if high > low else ["", axis[1], ""])
        else:
            canvas.label(page.text()[0], plot, BODY, MUTED, CENTRE)
