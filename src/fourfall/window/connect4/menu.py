"""The views of the Connect Four menu, its setup page and the menu of puzzles."""

from functools import partial

from pygame import FRect

from fourfall._support.levels import HUMAN, Controller, Level
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.menu import Connect4Menu
from fourfall.screens.connect4.puzzles.menu import PuzzlesMenu
from fourfall.screens.connect4.setup import SetupPage
from fourfall.screens.palette import ACCENT, DISC_COLOURS, MUTED, TEXT, Colour
from fourfall.window.dialogs import DIALOG_WIDTH
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.controls import SLIDER_HEIGHT
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.parts import dialog, panel, two_lines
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

CARD_HEIGHT, OPTIONS_HEIGHT, TILE_HEIGHT, CAPTIONED_HEIGHT = 120, 132, 96, 116
LARGE_DISC, PAIR_WIDTH, BOT_ICON, TILE_ICON = 60, 108, 38, 28
SETUP_WIDTH = 220
PRESETS: dict[str, tuple[str, Controller]] = {
    "Two players": ("Take turns on this screen.", HUMAN),
    "Play the computer": ("From beginner to perfect.", Level.CASUAL),
}


class Connect4MenuView(View[Connect4Menu]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        resume = page.offer()
        heights = [CARD_HEIGHT, OPTIONS_HEIGHT, LARGE_CONTROL_HEIGHT, STRIP_HEIGHT, TILE_HEIGHT]
        cards, options, buttons, strip, tiles = stacked(room, *heights, gap=GAP)
        self._draw_presets(canvas, cards)
        self._draw_options(canvas, panel(canvas, options))
        row = Flow(buttons)
        self.buttons(canvas, row.left(2 * SETUP_WIDTH, SMALL_GAP), [page.setup(), page.invite()])
        self.buttons(canvas, row.rest, [c for c in page.commands() if c.place is Place.PRIMARY])
        if resume:
            self.offer(canvas, strip, resume)
        else:
            tiles.top = strip.top + GAP
        places = page.places()
        for place, rect in zip(places, columns(tiles, len(places), GAP), strict=True):
            self.add(canvas, Card(rect, place.name, self.runner(place), partial(_tile, place)))

    def _draw_presets(self, canvas: Canvas, room: FRect) -> None:
        page = self.page
        for (title, (_, seat)), rect in zip(PRESETS.items(), columns(room, 2, GAP), strict=True):
            is_chosen = page.lineup.people == 1 + (seat == HUMAN)
            choose = page.play if is_chosen else partial(page.oppose, seat)
            self.add(canvas, Card(rect, title, choose, partial(_face, title), is_chosen))

    def _draw_options(self, canvas: Canvas, flow: Flow) -> None:
        first = flow.take(CONTROL_HEIGHT, SMALL_GAP)
        rects = first, *columns(flow.take(CONTROL_HEIGHT), 2, PADDING + GAP)
        for option, rect in zip(self.page.options(), rects, strict=True):
            self.add_named_option(canvas, rect, option)


class SetupView(View[SetupPage]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, around(self.header(canvas).center, MENU_WIDTH)
        heights = STRIP_HEIGHT, CAPTIONED_HEIGHT, CAPTIONED_HEIGHT, LARGE_CONTROL_HEIGHT
        names, board, side, buttons = stacked(room, *heights, gap=GAP)
        cards = [command for command in page.commands() if command.place is Place.CARD]
        for card, rect in zip(cards, columns(names, len(cards), GAP), strict=True):
            self.add(canvas, Card(rect, card.name, self.runner(card), partial(_name, card)))
        *sizes, seat = page.options()
        sliders = panel(canvas, board, "The board").take(SLIDER_HEIGHT)
        for option, rect in zip(sizes, columns(sliders, len(sizes), MARGIN), strict=True):
            self.add_option(canvas, rect, option)
        about = "To watch the computer play itself, give your side to one of its levels"
        row = panel(canvas, side, about).take(CONTROL_HEIGHT)
        self.add_named_option(canvas, row, seat)
        self.buttons(canvas, buttons)


def _name(command: Command, canvas: Canvas, rect: FRect) -> None:
    flow = Flow(rect.inflate(-2 * PADDING, 0))
    canvas.icon("forward", flow.right(TILE_ICON).center, MUTED)
    two_lines(canvas, flow.rest, command.name, command.detail)


def _tile(command: Command, canvas: Canvas, rect: FRect) -> None:
    upper, lower = stacked(rect.inflate(-GAP, 0), TILE_ICON, LABEL.line, gap=SMALL_GAP)
    canvas.icon(command.icon or "play", upper.center, ACCENT, TILE_ICON)
    canvas.label(command.name, lower, LABEL, TEXT, CENTRE)


def _face(title: str, canvas: Canvas, rect: FRect) -> None:
    (blurb, yellow), flow = PRESETS[title], Flow(rect.inflate(-LARGE_DISC, 0))
    pair = around(flow.left(PAIR_WIDTH, PADDING).center, PAIR_WIDTH, LARGE_DISC)
    one, other = Flow(pair).left(LARGE_DISC), Flow(pair).right(LARGE_DISC)
    canvas.svg(artwork.disc(Colour.RED), one)
    if yellow == HUMAN:
        canvas.svg(artwork.disc(Colour.YELLOW), other)
    else:
        canvas.box(other, DISC_COLOURS[Colour.YELLOW], LARGE_DISC / 2)
        canvas.icon("bot", other.center, artwork.INK, BOT_ICON)
    upper, lower = stacked(flow.rest, TITLE.line, BODY.line)
    canvas.label(title, upper, TITLE)
    canvas.label(blurb, lower, BODY, MUTED)


class PuzzlesMenuView(View[PuzzlesMenu]):
    def draw(self, canvas: Canvas) -> None:
        commands = self.page.commands()
        height = BODY.line + len(commands) * (GAP + CONTROL_HEIGHT)
        flow = dialog(canvas, self.page.title, DIALOG_WIDTH, height)
        canvas.paragraph(" ".join(self.page.text()), flow.take(BODY.line, GAP), BODY, MUTED, CENTRE)
        for command in commands:
            self.buttons(canvas, flow.take(CONTROL_HEIGHT, GAP), [command])
