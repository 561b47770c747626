"""The view of a player's progress: a few figures, the record against each level, and a graph."""

from pygame import FRect

from fourfall._support.score import Score
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.history import Connect4ProgressPage
from fourfall.screens.palette import BAD, GOOD, LINE, MUTED, TEXT
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, columns, rows, stacked
from fourfall.window.ui.parts import CAPTION_HEIGHT, draw_graph, panel
from fourfall.window.ui.theme import BODY, CAPTION, FIGURE, GAP, LABEL, MENU_WIDTH, SMALL_GAP
from fourfall.window.ui.view import View

FIGURES_HEIGHT, RECORD_HEIGHT, GRAPH_HEIGHT = 100, 256, 200
LEVEL_WIDTH, COUNT_WIDTH, BAR_HEIGHT = 110, 64, 10
RESULTS = {"Won": GOOD, "Drawn": MUTED, "Lost": BAD}
AXIS = ("0%", "50%", "100%")


class Connect4ProgressView(View[Connect4ProgressPage]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        top, record, graph = stacked(room, FIGURES_HEIGHT, RECORD_HEIGHT, GRAPH_HEIGHT, gap=GAP)
        figures = {
            "Games against the computer": sum(map(sum, page.record.values())),
            "Games won": sum(score.wins for score in page.record.values()),
            "Puzzles solved": page.puzzles_solved,
        }
        for (name, count), rect in zip(figures.items(), columns(top, 3, GAP), strict=True):
            canvas.label(f"{count:,}", panel(canvas, rect, name).rest, FIGURE)
        self._draw_record(canvas, record)
        flow = panel(canvas, graph)
        title = flow.take(CAPTION_HEIGHT, GAP + SMALL_GAP)
        canvas.label("Accuracy, game by game", title, CAPTION, MUTED)
        canvas.label(page.about_accuracy, title, CAPTION, TEXT, RIGHT)
        draw_graph(canvas, flow.rest, page.accuracies.shares, AXIS)

    def _draw_record(self, canvas: Canvas, rect: FRect) -> None:
        flow, record = panel(canvas, rect), self.page.record
        titles = Flow(flow.take(CAPTION_HEIGHT, SMALL_GAP))
        for (name, colour), cell in zip(RESULTS.items(), _counts(titles), strict=True):
            canvas.label(name, cell, CAPTION, colour, RIGHT)
        canvas.label("Against each level", titles.rest, CAPTION, MUTED)
        for (level, score), line in zip(record.items(), rows(flow.rest, len(record)), strict=True):
            row, ink = Flow(line), TEXT if sum(score) else MUTED
            canvas.label(wording.seat(level), row.left(LEVEL_WIDTH), LABEL, ink)
            for count, cell in zip(score, _counts(row), strict=True):
                canvas.label(str(count), cell, BODY, ink, RIGHT)
            _draw_bar(canvas, around(row.rest.center, row.rest.w, BAR_HEIGHT), score)


def _counts(row: Flow) -> list[FRect]:
    return columns(row.right(len(RESULTS) * COUNT_WIDTH), len(RESULTS), 0)


def _draw_bar(canvas: Canvas, rect: FRect, score: Score) -> None:
    canvas.box(rect, LINE, BAR_HEIGHT / 2)
    flow = Flow(rect)
    for count, colour in zip(score, RESULTS.values(), strict=True):
        if count:
            canvas.box(flow.left(rect.w * count / sum(score)), colour, BAR_HEIGHT / 2)
