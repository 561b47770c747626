"""The views of pages that have a board, and the banner and confetti over a finished game."""

from collections.abc import Callable
from typing import TypeVar

from pygame import FRect

from fourfall.screens.commands import Place
from fourfall.screens.connect4.analysis import AnalysisPage
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.game import Banner, Celebration, Connect4Page
from fourfall.screens.connect4.tree import GameNode, MoveRow, line_rows, tree_rows
from fourfall.screens.palette import BACKGROUND, DISC_COLOURS, LINE, MUTED, RAISED, TEXT, mix
from fourfall.window.connect4 import panels
from fourfall.window.connect4.board import BoardFrame, BoardWidget
from fourfall.window.connect4.panels import MoveList, draw_graph
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around, stacked
from fourfall.window.ui.listing import Scroll
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    ICON_BUTTON,
    LABEL,
    PADDING,
    PANEL_RADIUS,
    SMALL_GAP,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import icon_button

LEAST_WIDTH, BANNER_HEIGHT, HEADING_HEIGHT, DETAIL_HEIGHT, EMBLEM = 440, 56, 28, 20, 34
FLAKE_WIDTH, FLAKE_HEIGHT, PULSE_GROWTH = 8, 12, 0.14
_HALO = f'<circle cx="50" cy="50" r="46" fill="none" stroke="{TEXT}" stroke-width="7"/>'
WithBoard_co = TypeVar("WithBoard_co", bound=BoardPage, covariant=True)
SIDE_WIDTH, NARROW_SIDE_WIDTH, SIDE_GAP, WIDEST, VERDICT_ROOM = 384, 336, 28, 1360, 42
PLAYERS_HEIGHT, GRAPH_HEIGHT, HINT_HEIGHT, COACH_HEIGHT = 140, 132, 132, 200


def draw_ending(canvas: Canvas, frame: BoardFrame, page: Connect4Page) -> None:
    if not (banner := page.banner):
        return
    if page.celebration:
        _draw_pulse(canvas, frame, page, page.celebration)
        _draw_confetti(canvas, page.celebration)
    _draw_banner(canvas, frame, banner)


def _draw_banner(canvas: Canvas, frame: BoardFrame, banner: Banner) -> None:
    """It stands where the aiming disc was, so that it hides none of the board."""
    rect = around(frame.rect.center, max(frame.rect.w, LEAST_WIDTH), BANNER_HEIGHT)
    rect.bottom = frame.rect.top - SMALL_GAP / 2
    flow = Flow(rect.inflate(-2 * PADDING, 0))
    emblem = around(flow.left(EMBLEM, GAP).center, EMBLEM)
    flow.right(EMBLEM, GAP)
    if banner.winner and banner.is_festive:
        ink, faint = BACKGROUND, mix(BACKGROUND, DISC_COLOURS[banner.winner], 0.15)
        canvas.box(rect, DISC_COLOURS[banner.winner], PANEL_RADIUS)
        canvas.icon("trophy", emblem.center, ink, EMBLEM)
    else:
        ink, faint = TEXT, MUTED
        canvas.box(rect, RAISED, PANEL_RADIUS)
        canvas.box(rect, LINE, PANEL_RADIUS, outline=1)
        if banner.winner:
            canvas.svg(artwork.disc(banner.winner), emblem)
    upper, lower = stacked(flow.rest, HEADING_HEIGHT, DETAIL_HEIGHT)
    canvas.label(banner.heading, upper, HEADING, ink, CENTRE)
    canvas.label(banner.detail, lower, LABEL, faint, CENTRE)


def _draw_pulse(canvas: Canvas, frame: BoardFrame, page: Connect4Page, party: Celebration) -> None:
    outcome = page.position.outcome
    for cell in outcome.cells if outcome else ():
        halo = frame.disc(*cell).scale_by(1 + PULSE_GROWTH)
        canvas.svg(_HALO, halo, alpha=party.pulse)


def _draw_confetti(canvas: Canvas, party: Celebration) -> None:
    for flake in party.confetti():
        at = flake.across * canvas.area.w, flake.down * canvas.area.h
        canvas.fill(around(at, FLAKE_WIDTH, 1 + FLAKE_HEIGHT * flake.face), flake.colour)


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
        frame = BoardFrame(canvas, self.page.position.rules, flow.rest)
        reach = frame.rect.union(frame.disc(0, frame.hover_row))
        self.add(canvas, BoardWidget(reach, "Board", frame, self.page))
        self.buttons(canvas, side.bottom(CONTROL_HEIGHT, GAP))
        self.draw_side(canvas, side)
        self.draw_over(canvas, frame)

    def draw_over(self, canvas: Canvas, frame: BoardFrame) -> None:
        """Whatever lies over all the rest."""

    def draw_side(self, canvas: Canvas, flow: Flow) -> None:
        if note := self.page.note():
            panels.draw_note(canvas, flow.rest, note)

    def draw_moves(
        self,
        canvas: Canvas,
        rect: FRect,
        rows: list[MoveRow],
        selected: GameNode,
        commentary: Commentary | None,
        on_select: Callable[[GameNode], object],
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
    def draw_over(self, canvas: Canvas, frame: BoardFrame) -> None:
        draw_ending(canvas, frame, self.page)

    def draw_side(self, canvas: Canvas, flow: Flow) -> None:
        session, commentary = self.page.session, self.page.commentary
        panels.draw_players(canvas, flow.take(PLAYERS_HEIGHT, GAP), session)
        if note := self.page.note():
            panels.draw_note(canvas, flow.take(HINT_HEIGHT, GAP), note)
        elif commentary:
            draw_graph(canvas, flow.take(GRAPH_HEIGHT, GAP), commentary, commentary.evaluation())
        line = session.line

        def select(node: GameNode) -> None:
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
