"""The view of a Connect Four game: the board, and the panels beside it."""

from functools import partial

from pygame import FRect

from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.session import Phase
from fourfall.play.palette import MUTED
from fourfall.window.connect4 import panels
from fourfall.window.connect4.board import Board
from fourfall.window.connect4.graph import draw_graph
from fourfall.window.connect4.plate import Plate
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, SMALL_GAP
from fourfall.window.ui.view import View

SIDE_WIDTH, NARROW_SIDE_WIDTH, SIDE_GAP, WIDEST = 384, 336, 28, 1360
PLAYERS_HEIGHT, GRAPH_HEIGHT, VERDICT_ROOM, MOVE_ROW = 140, 168, 42, 29


class Connect4View(View[Connect4Page]):
    def __init__(self, page: Connect4Page) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return "Board"

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas)
        flow = Flow(around(room.center, min(room.w, WIDEST), room.h))
        side = flow.right(SIDE_WIDTH if room.w >= 3 * SIDE_WIDTH else NARROW_SIDE_WIDTH, SIDE_GAP)
        flow.bottom(VERDICT_ROOM)
        plate = Plate(canvas, self.page.session.position.rules, flow.rest)
        reach = plate.rect.union(plate.disc(0, plate.hover_row))
        self.add(canvas, Board(reach, "Board", plate, self.page))
        self._draw_side(canvas, Flow(side))

    def _draw_side(self, canvas: Canvas, flow: Flow) -> None:
        commentary, is_review = self.page.commentary, self.page.session.phase is Phase.REVIEWING
        draw_top = panels.draw_lesson if is_review else panels.draw_players
        draw_top(canvas, flow.take(PLAYERS_HEIGHT, GAP), commentary)
        if commentary.shows_analysis:
            draw_graph(canvas, flow.take(GRAPH_HEIGHT, GAP), commentary)
        self.buttons(canvas, flow.bottom(CONTROL_HEIGHT, GAP))
        self._draw_moves(canvas, panel(canvas, flow.rest, "Moves").rest)

    def _draw_moves(self, canvas: Canvas, rect: FRect) -> None:
        session, commentary = self.page.session, self.page.commentary
        if not (moves := session.line[1:]):
            canvas.paragraph("Click a column, or press its number.", rect, BODY, MUTED)
            return
        offset = session.index - commentary.listed_move
        listing = Listing(
            rect.inflate(GAP, SMALL_GAP),
            "Moves",
            count=len(moves),
            selected=commentary.listed_move,
            state=self._scroll,
            draw_item=partial(panels.draw_move, commentary, moves),
            on_select=lambda index: session.go_to(index + offset),
            row_height=MOVE_ROW,
            across=2,
        )
        self.add(canvas, listing)
