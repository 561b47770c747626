"""The view of a player's progress in one mode."""

from fourfall.screens.palette import MUTED
from fourfall.screens.tetris.history import ProgressPage
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.graph import draw_graph
from fourfall.window.ui.layout import around, columns, stacked
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, FIGURE, GAP, MENU_WIDTH
from fourfall.window.ui.view import View

FIGURES_HEIGHT, GRAPH_HEIGHT = 100, 400


class TetrisProgressView(View[ProgressPage]):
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
