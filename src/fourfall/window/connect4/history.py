"""The view of Your games: the list, and beside it the record against each level and a graph."""

from pygame import FRect

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.history import Connect4History
from fourfall.screens.palette import BAD, GOOD, MUTED, TEXT
from fourfall.window.dialogs import ListView
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, columns, rows
from fourfall.window.ui.parts import CAPTION_HEIGHT, draw_graph, panel
from fourfall.window.ui.theme import BODY, CAPTION, GAP, LABEL, PADDING, SMALL_GAP, TITLE

SIDE_WIDTH, RECORD_HEIGHT, PUZZLES_HEIGHT = 320, 236, 60
LEVEL_WIDTH, COUNT_WIDTH = 110, 52
RESULTS = {"Won": GOOD, "Drawn": MUTED, "Lost": BAD}
AXIS = ("0%", "50%", "100%")


class Connect4HistoryView(ListView):
    page: Connect4History

    def draw_progress(self, canvas: Canvas, flow: Flow) -> None:
        page, side = self.page, Flow(flow.right(SIDE_WIDTH, GAP))
        self._draw_record(canvas, side.take(RECORD_HEIGHT, GAP))
        puzzles = panel(canvas, side.bottom(PUZZLES_HEIGHT, GAP)).rest
        canvas.label("Puzzles solved", puzzles, LABEL)
        canvas.label(f"{page.puzzles_solved:,}", puzzles, TITLE, TEXT, RIGHT)
        graph = panel(canvas, side.rest, "Accuracy, game by game")
        canvas.label(page.about_accuracy, graph.take(LABEL.line, PADDING), LABEL)
        graph.bottom(SMALL_GAP)
        draw_graph(canvas, graph.rest, page.accuracies.shares, AXIS)

    def _draw_record(self, canvas: Canvas, rect: FRect) -> None:
        flow, record = panel(canvas, rect), self.page.record
        titles = Flow(flow.take(CAPTION_HEIGHT, SMALL_GAP))
        for (name, colour), cell in zip(RESULTS.items(), _counts(titles), strict=True):
            canvas.label(name, cell, CAPTION, colour, RIGHT)
        canvas.label("Without help", titles.rest, CAPTION, MUTED)
        lines = rows(flow.rest, len(record))
        for (level, score), line in zip(record.items(), lines, strict=True):
            row, ink = Flow(line), TEXT if sum(score) else MUTED
            canvas.label(wording.seat(level), row.left(LEVEL_WIDTH), LABEL, ink)
            for count, cell in zip(score, _counts(row), strict=True):
                canvas.label(str(count), cell, BODY, ink, RIGHT)


def _counts(row: Flow) -> list[FRect]:
    return columns(row.right(len(RESULTS) * COUNT_WIDTH), len(RESULTS), 0)
