"""The view in which a Tetris mode is chosen."""

from functools import partial
from itertools import cycle

from pygame import FRect

from fourfall._support.levels import HUMAN, Level
from fourfall.screens.commands import Option
from fourfall.screens.palette import ACCENT, MUTED
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.screens.tetris.wording import opponent_name
from fourfall.storage.settings import PROGRAM, TETRIS_OPPONENTS
from fourfall.tetris import Mode
from fourfall.tetris.rules.modes import MODES
from fourfall.window.people import add_person_chip
from fourfall.window.tetris.well import draw_loose_piece
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.controls import SLIDER_HEIGHT
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    CONTROL_HEIGHT,
    GAP,
    LARGE_CONTROL_HEIGHT,
    MARGIN,
    MENU_WIDTH,
    NOTE,
    PADDING,
    SMALL_GAP,
    STRIP_HEIGHT,
    TAG,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

HEIGHT, CARD_HEIGHTS = 612, (140, 112)
OPPONENT_HEIGHT, FACE, ICON = 104, 64, 36
MASCOT_WIDTH, MASCOT_CELL = 56, 15
FIRST_ROW = (len(Mode) + 1) // 2
ICONS = {HUMAN: "person", PROGRAM: "bot"}
MASCOTS = dict(zip(Mode, cycle("LITJZSO")))


class TetrisMenuView(View[TetrisMenu]):
    def draw(self, canvas: Canvas) -> None:
        page, flow = self.page, Flow(around(self.header(canvas).center, MENU_WIDTH, HEIGHT))
        add_person_chip(self, canvas)
        modes = list(Mode)
        for row, height in zip((modes[:FIRST_ROW], modes[FIRST_ROW:]), CARD_HEIGHTS, strict=True):
            for mode, rect in zip(row, columns(flow.take(height, GAP), len(row), GAP), strict=True):
                is_chosen, pick = (
                    mode is page.mode,
                    partial(page.options()[0].choose, modes.index(mode)),
                )
                choose = partial(page.stage.attempt, page.play) if is_chosen else pick
                self.add(
                    canvas, Card(rect, mode.title(), choose, partial(self._face, mode), is_chosen)
                )
        self._draw_options(canvas, flow)
        self.buttons(canvas, flow.take(LARGE_CONTROL_HEIGHT, GAP), page.starts())
        self.buttons(canvas, flow.take(CONTROL_HEIGHT, GAP), page.places())
        if resume := page.offer():
            self.offer(canvas, flow.take(STRIP_HEIGHT), resume)

    def _draw_options(self, canvas: Canvas, flow: Flow) -> None:
        if not (options := self.page.options()[1:]):
            return
        height = STRIP_HEIGHT
        if MODES[self.page.mode].has_opponent:
            self._add_opponents(canvas, flow.take(OPPONENT_HEIGHT, GAP), options.pop(0))
            height = CONTROL_HEIGHT + GAP
        strip = flow.take(height, GAP)
        inside = panel(canvas, strip).rest
        for option, cell in zip(options, columns(inside, len(options), MARGIN), strict=True):
            height = SLIDER_HEIGHT if option.is_number else CONTROL_HEIGHT
            self.add_named_option(
                canvas, around((cell.centerx, strip.centery), cell.w, height), option
            )

    def _add_opponents(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        cells = columns(rect, len(TETRIS_OPPONENTS), SMALL_GAP)
        for index, (opponent, cell) in enumerate(zip(TETRIS_OPPONENTS, cells, strict=True)):
            is_chosen = opponent == self.page.profile.settings.tetris_opponent
            choose, face = partial(option.choose, index), partial(_draw_opponent, opponent)
            self.add(canvas, Card(cell, opponent_name(opponent), choose, face, is_chosen))

    def _face(self, mode: Mode, canvas: Canvas, rect: FRect) -> None:
        page, flow = self.page, Flow(rect.inflate(-2 * PADDING, -2 * GAP))
        title = Flow(flow.take(TITLE.line, SMALL_GAP / 2))
        mascot = title.right(MASCOT_WIDTH).center
        draw_loose_piece(canvas, MASCOTS[mode], mascot, MASCOT_CELL, page.profile.settings.patterns)
        canvas.label(mode.title(), title.rest, TITLE)
        canvas.paragraph(page.about(mode), flow.rest, NOTE, MUTED)
        if best := page.best(mode):
            canvas.label(f"Best {best}", flow.bottom(TAG.line), TAG, ACCENT)


def _draw_opponent(opponent: str, canvas: Canvas, rect: FRect) -> None:
    flow = Flow(rect.inflate(-SMALL_GAP, -GAP))
    canvas.label(opponent_name(opponent), flow.bottom(TAG.line), TAG, align=CENTRE)
    if opponent in ICONS:
        canvas.icon(ICONS[opponent], flow.rest.center, MUTED, ICON)
    else:
        canvas.face(Level(opponent), flow.rest.center, FACE)
