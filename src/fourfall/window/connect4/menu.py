"""The view in which a game of Connect Four is set up."""

from functools import partial

from pygame import FRect

from fourfall.play.connect4.menu import Connect4Menu
from fourfall.play.palette import DISC_COLOURS, MUTED, Colour
from fourfall.storage.settings import Seat
from fourfall.window import artwork
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.options import SLIDER_HEIGHT
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    LARGE_CONTROL_HEIGHT,
    MARGIN,
    MENU_WIDTH,
    PADDING,
    SMALL_GAP,
    STRIP_HEIGHT,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

CARD_HEIGHT, OPTIONS_HEIGHT = 136, 208
DISC, LARGE_DISC, PAIR_WIDTH, BOT_ICON, COLOUR_WIDTH = 28, 60, 108, 38, 76
PRESETS = {
    "Two players": ("Take turns on this screen.", Seat.HUMAN),
    "Play the computer": ("From beginner to perfect.", Seat.CASUAL),
}


class Connect4MenuView(View[Connect4Menu]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        heights = CARD_HEIGHT, OPTIONS_HEIGHT, LARGE_CONTROL_HEIGHT, STRIP_HEIGHT
        cards, options, buttons, strip = stacked(room, *heights, gap=GAP)
        for (title, (_, yellow)), rect in zip(PRESETS.items(), columns(cards, 2, GAP), strict=True):
            is_chosen = page.lineup.people == 1 + (yellow is Seat.HUMAN)
            choose = page.play if is_chosen else partial(page.choose, Seat.HUMAN, yellow)
            self.add(canvas, Card(rect, title, choose, partial(_face, title), is_chosen))
        self._draw_options(canvas, panel(canvas, options))
        self.buttons(canvas, buttons)
        if resume := page.offer():
            self.offer(canvas, strip, resume)

    def _draw_options(self, canvas: Canvas, flow: Flow) -> None:
        for colour in Colour:
            row, option = Flow(flow.take(CONTROL_HEIGHT, SMALL_GAP)), self.page.seat_option(colour)
            canvas.svg(
                artwork.disc(colour), around(row.left(DISC + SMALL_GAP, SMALL_GAP).center, DISC)
            )
            canvas.label(option.name, row.left(COLOUR_WIDTH), LABEL)
            self.add_option(canvas, row.rest, option)
        sizes = self.page.size_options()
        for option, rect in zip(
            sizes, columns(flow.bottom(SLIDER_HEIGHT), len(sizes), MARGIN), strict=True
        ):
            self.add_option(canvas, rect, option)


def _face(title: str, canvas: Canvas, rect: FRect) -> None:
    (blurb, yellow), flow = PRESETS[title], Flow(rect.inflate(-LARGE_DISC, 0))
    pair = around(flow.left(PAIR_WIDTH, PADDING).center, PAIR_WIDTH, LARGE_DISC)
    one, other = Flow(pair).left(LARGE_DISC), Flow(pair).right(LARGE_DISC)
    canvas.svg(artwork.disc(Colour.RED), one)
    if yellow is Seat.HUMAN:
        canvas.svg(artwork.disc(Colour.YELLOW), other)
    else:
        canvas.box(other, DISC_COLOURS[Colour.YELLOW], LARGE_DISC / 2)
        canvas.icon("bot", other.center, artwork.INK, BOT_ICON)
    upper, lower = stacked(flow.rest, TITLE.line, BODY.line)
    canvas.label(title, upper, TITLE)
    canvas.label(blurb, lower, BODY, MUTED)
