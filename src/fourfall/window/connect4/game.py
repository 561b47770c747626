"""The views of pages that have a board: any such page, a game, and the analysis board."""

from collections.abc import Callable
from typing import TypeVar

from pygame import FRect

from fourfall.screens.commands import Place
from fourfall.screens.connect4.analysis import AnalysisPage
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.move_list import MoveRow, line_rows, tree_rows
from fourfall.screens.connect4.tree import Node
from fourfall.screens.palette import MUTED
from fourfall.window.connect4 import panels
from fourfall.window.connect4.board import Board
from fourfall.window.connect4.ending import draw_ending
from fourfall.window.connect4.graph import draw_graph
from fourfall.window.connect4.moves import MoveList
from fourfall.window.connect4.plate import Plate
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.listing import Scroll
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, ICON_BUTTON, SMALL_GAP
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import icon_button

WithBoard_co = TypeVar("WithBoard_co", bound=BoardPage, covariant=True)

SIDE_WIDTH, NARROW_SIDE_WIDTH, SIDE_GAP, WIDEST, VERDICT_ROOM = 384, 336, 28, 1360, 42
PLAYERS_HEIGHT, GRAPH_HEIGHT, HINT_HEIGHT, COACH_HEIGHT = 140, 132, 132, 200


class BoardView(View[WithBoard_co]):
    def __init__(self, page: WithBoard_co) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return "Board"

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas)
        flow = Flow(around(room.center, min(room.w, WIDEST), room.h))
        width = SIDE_WIDTH if room.w >= 3 * SIDE_WIDTH else NARROW_SIDE_WIDTH
        side = Flow(flow.right(width, SIDE_GAP))
        flow.bottom(VERDICT_ROOM)
        plate = Plate(canvas, self.page.position.rules, flow.rest)
        reach = plate.rect.union(plate.disc(0, plate.hover_row))
        self.add(canvas, Board(reach, "Board", plate, self.page))
        self.buttons(canvas, side.bottom(CONTROL_HEIGHT, GAP))
        self.draw_side(canvas, side)
        self.draw_over(canvas, plate)

    def draw_over(self, canvas: Canvas, plate: Plate) -> None:
        """Whatever lies over all the rest."""

    def draw_side(self, canvas: Canvas, flow: Flow) -> None:
        if note := self.page.note():
            panels.draw_note(canvas, flow.rest, note)

    def draw_moves(
        self,
        canvas: Canvas,
        rect: FRect,
        rows: list[MoveRow],
        selected: Node,
        commentary: Commentary | None,
        on_select: Callable[[Node], object],
    ) -> None:
        inside = panel(canvas, rect, "Moves").rest
        if not rows:
            canvas.paragraph("Click a column, or press its number.", inside, BODY, MUTED)
            return
        room, starter = inside.inflate(GAP, GAP), self.page.starter
        moves = MoveList(
            room, "Moves", rows, selected, starter, commentary, self._scroll, on_select
        )
        moves.focusable = False
        self.add(canvas, moves)


class Connect4View(BoardView[Connect4Page]):
    def draw_over(self, canvas: Canvas, plate: Plate) -> None:
        draw_ending(canvas, plate, self.page)

    def draw_side(self, canvas: Canvas, flow: Flow) -> None:
        session, commentary = self.page.session, self.page.commentary
        panels.draw_players(canvas, flow.take(PLAYERS_HEIGHT, GAP), session)
        if note := self.page.note():
            panels.draw_note(canvas, flow.take(HINT_HEIGHT, GAP), note)
        elif commentary:
            draw_graph(canvas, flow.take(GRAPH_HEIGHT, GAP), commentary, commentary.evaluation())
        line = session.line

        def select(node: Node) -> None:
            session.go_to(line.index(node))

        self.draw_moves(canvas, flow.rest, line_rows(line), session.cursor, commentary, select)


class AnalysisView(BoardView[AnalysisPage]):
    def draw_side(self, canvas: Canvas, flow: Flow) -> None:
        page, commentary = self.page, self.page.commentary
        note = page.note()
        height = max(COACH_HEIGHT, panels.least_note_height(canvas, note, flow.rest.w))
        panels.draw_note(canvas, flow.take(height, GAP), note)
        legend = "Each dot is a mistake" if commentary.mistakes() else ""
        draw_graph(canvas, flow.take(GRAPH_HEIGHT, GAP), commentary, legend)
        rows = tree_rows(page.cursor.root)
        self.draw_moves(canvas, flow.rest, rows, page.listed, commentary, page.select)
        corner = Flow(Flow(flow.rest.inflate(-GAP, -SMALL_GAP)).take(ICON_BUTTON))
        for command in reversed([c for c in page.commands() if c.place is Place.CARD]):
            centre = corner.right(ICON_BUTTON).center
            self.add(canvas, icon_button(centre, command.name, command.icon, self.runner(command)))
