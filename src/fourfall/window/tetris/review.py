"""The view of a review: the habits, and the well with a placement and a better one."""

from dataclasses import replace

from pygame import FRect

from fourfall.screens.palette import ACCENT, BAD, GOOD, LINE, MUTED, ON_ACCENT, TEXT
from fourfall.screens.tetris.habits import Habit
from fourfall.screens.tetris.review import Mistake, ReviewPage
from fourfall.tetris import Game
from fourfall.window.tetris.narrow_panels import NarrowPanels
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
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
    PADDING,
    SMALL,
    SMALL_GAP,
    TITLE,
)
from fourfall.window.ui.view import View

SIDE_WIDTH, SIDE_HEIGHT, REASON_HEIGHT, ROW = 400, 480, 132, 31
HABIT_HEIGHT, BAR_HEIGHT, SWATCH, SIGN_SHARE = 124, 8, 18, 0.66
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
        if habits := page.habits:
            cards = columns(flow.take(HABIT_HEIGHT, GAP), len(habits), GAP)
            for habit, card in zip(habits, cards, strict=True):
                _draw_habit(canvas, card, habit)
        options = page.options()
        if not (page.mistake and page.game):
            for option in options:
                self.add_option(
                    canvas,
                    around(flow.bottom(CONTROL_HEIGHT).center, SIDE_WIDTH, CONTROL_HEIGHT),
                    option,
                )
            canvas.label(page.text()[0], flow.rest, LEAD, MUTED, CENTRE)
            return
        column = flow.right(SIDE_WIDTH, GAP)
        height = SIDE_HEIGHT + CONTROL_HEIGHT * len(options)
        side = Flow(around(column.center, SIDE_WIDTH, min(height, column.h)))
        self._draw_well(canvas, flow.rest, page.game, page.mistake)
        for option in options:
            self.add_option(canvas, side.take(CONTROL_HEIGHT, SMALL_GAP), option)
        self.buttons(canvas, side.bottom(LARGE_CONTROL_HEIGHT, GAP))
        self._draw_reason(canvas, panel(canvas, side.bottom(REASON_HEIGHT, GAP)))
        mistakes = Listing(
            panel(canvas, side.rest, "The worst placements").rest,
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
            canvas.paragraph(self.page.mistake.reason, flow.rest, BODY)

    def _draw_mistake(self, canvas: Canvas, rect: FRect, index: int) -> None:
        mistake, row = self.page.mistakes[index], rect.inflate(-2 * SMALL_GAP - 4, 0)
        canvas.label(mistake.title, row, LABEL)
        canvas.label(mistake.harm, row, BODY, TEXT if mistake.began_trouble else MUTED, RIGHT)


def _draw_habit(canvas: Canvas, rect: FRect, habit: Habit) -> None:
    """Its bar is the share of the game's seconds or lines."""
    panel(canvas, rect)
    flow = Flow(rect.inflate(-2 * PADDING, -GAP - SMALL_GAP))
    canvas.label(f"{habit.name} cost {habit.figure}", flow.take(TITLE.line), TITLE)
    row = Flow(flow.take(SMALL.line, SMALL_GAP / 2))
    canvas.label(
        habit.scale, row.right(canvas.width_of(habit.scale, SMALL) + SMALL_GAP), SMALL, MUTED, RIGHT
    )
    bar = around(row.rest.center, row.rest.w, BAR_HEIGHT)
    canvas.box(bar, LINE, BAR_HEIGHT / 2)
    share = habit.cost / max(habit.whole, habit.cost)
    canvas.box(bar.move_to(w=max(bar.w * share, BAR_HEIGHT)), ACCENT, BAR_HEIGHT / 2)
    canvas.paragraph(habit.advice, flow.rest, BODY, MUTED)


def _draw_sign(canvas: Canvas, rect: FRect, colour: str, sign: str) -> None:
    canvas.box(rect, colour, rect.h / 2)
    canvas.icon(sign, rect.center, ON_ACCENT, rect.h * 0.85)
