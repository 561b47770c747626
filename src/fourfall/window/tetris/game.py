"""The view of a Tetris game, with the pause or the results over it."""

from pygame import FRect

from fourfall.play.palette import ACCENT, GOOD, MUTED, PANEL, TEXT, mix
from fourfall.play.tetris import wording
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.round import Phase
from fourfall.tetris.replay import Tally
from fourfall.window import artwork
from fourfall.window.tetris import legend
from fourfall.window.tetris.panels import PANEL_GAP, PANEL_WIDTH, draw_game
from fourfall.window.tetris.well import WellView
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around, columns, rows
from fourfall.window.ui.parts import dialog
from fourfall.window.ui.theme import (
    BODY,
    BUTTON,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    HUGE,
    MARGIN,
    SMALL_GAP,
    STRONG,
    TITLE,
)
from fourfall.window.ui.view import View

WIDE_ENOUGH = 1180
ROOM_ABOVE_AND_BELOW = {True: (51, 45), False: (36, 60)}  # by whether the keys are at the side
PAUSE_WIDTH, RESULTS_WIDTH, RESULTS_HEIGHT = 300, 600, 288
BADGE_WIDTH, BADGE_HEIGHT, FIGURES_HEIGHT = 112, 30, 56


class TetrisView(View[TetrisPage]):
    @property
    def first_focus(self) -> str:
        """During play, the keys belong to the game."""
        return super().first_focus if self.page.dialog_title else ""

    def draw(self, canvas: Canvas) -> None:
        page, area = self.page, canvas.area
        is_wide, is_paused = area.w >= WIDE_ENOUGH, page.round.phase is Phase.PAUSED
        room, (above, below) = Flow(area.inflate(-2 * MARGIN, 0)), ROOM_ABOVE_AND_BELOW[is_wide]
        room.take(above)
        room.bottom(below)
        settings = page.profile.settings
        well = draw_game(
            canvas, room.rest, page.game, settings, page.side.effects, hidden=is_paused
        )
        if not is_paused:
            self._draw_over_well(canvas, well)
        self.header(canvas)
        free = area.right - well.frame.right - PANEL_GAP - PANEL_WIDTH
        legend.draw(canvas, page.legend(), at_side=is_wide and free > legend.WIDTH + MARGIN + GAP)
        if page.dialog_title:
            self.form.clear()
            self._draw_pause(canvas) if is_paused else self._draw_results(canvas)

    def _draw_over_well(self, canvas: Canvas, well: WellView) -> None:
        page = self.page
        if page.target:
            well.draw_cells(canvas, page.target.cells, artwork.block_outline(TEXT))
        canvas.label(page.advice, Flow(well.rect).take(2 * GAP), STRONG, ACCENT, CENTRE)
        if page.round.countdown:
            canvas.text(str(page.round.countdown), rows(well.rect, 4)[1].center, HUGE, TEXT, CENTRE)

    def _draw_pause(self, canvas: Canvas) -> None:
        commands = self.page.commands()
        height = len(commands) * (CONTROL_HEIGHT + SMALL_GAP) - SMALL_GAP
        flow = dialog(canvas, self.page.dialog_title, PAUSE_WIDTH, height)
        for command in commands:
            self.buttons(canvas, flow.take(CONTROL_HEIGHT, SMALL_GAP), [command])

    def _draw_results(self, canvas: Canvas) -> None:
        page, tally = self.page, Tally.of(self.page.game)
        flow = dialog(canvas, page.dialog_title, RESULTS_WIDTH, RESULTS_HEIGHT)
        headline = wording.headline(page.game.mode, tally)
        canvas.label(headline, flow.take(HUGE.size, SMALL_GAP), HUGE, align=CENTRE)
        self._draw_comparison(canvas, flow.take(BADGE_HEIGHT, 2 * GAP))
        figures = wording.figures(tally)
        cells = columns(flow.take(FIGURES_HEIGHT), len(figures), 0)
        for (caption, figure), cell in zip(figures.items(), cells, strict=True):
            upper, lower = rows(cell, 2)
            canvas.label(caption, upper, CAPTION, MUTED, CENTRE)
            canvas.label(figure, lower, TITLE, align=CENTRE)
        self.buttons(canvas, flow.bottom(CONTROL_HEIGHT))

    def _draw_comparison(self, canvas: Canvas, rect: FRect) -> None:
        keeper = self.page.keeper
        if keeper.is_new_best:
            canvas.box(around(rect.center, BADGE_WIDTH, rect.h), mix(PANEL, GOOD, 0.2), rect.h / 2)
        style, colour = (BUTTON, GOOD) if keeper.is_new_best else (BODY, MUTED)
        canvas.label(keeper.comparison(), rect, style, colour, CENTRE)
