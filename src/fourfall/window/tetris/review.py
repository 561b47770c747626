"""The view of a review: the well, with the placement that was made and the better one."""

from dataclasses import replace
from math import log1p

from pygame import FRect

from fourfall.screens.palette import BAD, GOOD, LINE, MUTED, ON_ACCENT, WARNING
from fourfall.screens.tetris.review import Mistake, ReviewPage
from fourfall.tetris import Game
from fourfall.tetris.bot.review import LEAST_COST
from fourfall.window.tetris.narrow_panels import NarrowPanels
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    LARGE_CONTROL_HEIGHT,
    LEAD,
    MENU_WIDTH,
    SMALL_GAP,
)
from fourfall.window.ui.view import View

SIDE_WIDTH, SIDE_HEIGHT, REASON_HEIGHT, ROW = 340, 620, 160, 42
COST_WIDTH, COST_HEIGHT, SWATCH, SIGN_SHARE = 120, 8, 18, 0.66
# Each placement has a sign as well as a colour.
PLAYED, BETTER = (BAD, "close"), (GOOD, "tick")
KEY = {"What you played": PLAYED, "Better": BETTER}


class ReviewView(View[ReviewPage]):
    def __init__(self, page: ReviewPage) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return "Marks" if self.page.mistakes else ""

    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, self.header(canvas)
        flow = Flow(around(room.center, MENU_WIDTH, room.h))
        side = Flow(around(flow.right(SIDE_WIDTH, GAP).center, SIDE_WIDTH, SIDE_HEIGHT))
        if page.mistake and page.game:
            self._draw_well(canvas, flow.rest, page.game, page.mistake)
        else:
            canvas.label(page.text()[0], flow.rest, LEAD, MUTED, CENTRE)
        for option in page.options():
            self.add_option(canvas, side.take(CONTROL_HEIGHT, GAP), option)
        self.buttons(canvas, side.bottom(LARGE_CONTROL_HEIGHT, GAP))
        self._draw_reason(canvas, panel(canvas, side.bottom(REASON_HEIGHT, GAP)))
        mistakes = Listing(
            panel(canvas, side.rest, "What each one cost").rest,
            "Marks",
            count=len(page.mistakes),
            selected=page.selected,
            state=self._scroll,
            draw_item=self._draw_mistake,
            on_select=page.select,
            on_open=self.runner(next(each for each in page.commands() if each.is_button)),
            row_height=ROW,
        )
        self.add(canvas, mistakes)

    def _draw_well(self, canvas: Canvas, room: FRect, game: Game, mistake: Mistake) -> None:
        board, played, better = (
            NarrowPanels(canvas, room, game),
            mistake.slip.played.piece,
            mistake.slip.better.piece,
        )
        board.draw(canvas, replace(self.page.profile.settings, ghost=False))
        board.well.draw_cells(canvas, played.cells, artwork.block(played.kind), alpha=0.45)
        marked = ((played, better, PLAYED), (better, played, BETTER))
        for depth, (piece, other, (colour, sign)) in enumerate(marked):
            board.well.draw_outline(canvas, piece.cells, colour, depth)
            cell = board.well.cell(*min(piece.cells - other.cells or piece.cells))
            with canvas.dark():
                _draw_sign(canvas, cell.scale_by(SIGN_SHARE), colour, sign)

    def _draw_reason(self, canvas: Canvas, flow: Flow) -> None:
        if self.page.mistake:
            cells = columns(flow.bottom(LABEL.line), len(KEY), GAP)
            for (label, mark), row in zip(KEY.items(), map(Flow, cells), strict=True):
                _draw_sign(canvas, around(row.left(SWATCH, SMALL_GAP).center, SWATCH), *mark)
                canvas.label(label, row.rest, BODY, MUTED)
            canvas.paragraph(self.page.mistake.reason, flow.rest, LEAD)

    def _draw_mistake(self, canvas: Canvas, rect: FRect, index: int) -> None:
        mistakes, row = self.page.mistakes, Flow(rect.inflate(-2 * SMALL_GAP - 4, 0))
        bar = around(row.right(COST_WIDTH, SMALL_GAP).center, COST_WIDTH, COST_HEIGHT)
        # Topping out costs so much that on an even scale it would flatten all the others.
        sizes = [log1p(mistake.slip.cost / LEAST_COST) for mistake in mistakes]
        share = sizes[index] / max(sizes)
        canvas.box(bar, LINE, COST_HEIGHT / 2)
        canvas.box(bar.move_to(w=bar.w * share), BAD if share == 1 else WARNING, COST_HEIGHT / 2)
        canvas.label(mistakes[index].title, row.rest, LABEL)


def _draw_sign(canvas: Canvas, rect: FRect, colour: str, sign: str) -> None:
    canvas.box(rect, colour, rect.h / 2)
    canvas.icon(sign, rect.center, ON_ACCENT, rect.h * 0.85)
