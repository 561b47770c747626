"""The home screen: a card for each thing to do."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from pygame import FRect

from fourfall.connect4 import Position, Rules
from fourfall.dates.gregorian import MONTHS, WEEKDAYS
from fourfall.play.connect4.motion import discs_of
from fourfall.play.palette import LINE, MUTED, PANEL, RED, TEXT, WELL
from fourfall.window import artwork
from fourfall.window.app import App
from fourfall.window.connect4.plate import Plate
from fourfall.window.connect4.setup import Connect4Setup
from fourfall.window.dates.screen import DatesScreen
from fourfall.window.settings import SettingsScreen
from fourfall.window.tetris.setup import TetrisSetup
from fourfall.window.ui.canvas import CENTRE, Canvas, Flow, around, columns
from fourfall.window.ui.screen import Screen
from fourfall.window.ui.theme import BODY, HEADLINE, HUGE, LABEL, MARGIN, STRONG, TITLE
from fourfall.window.ui.widgets import Card

CARD_WIDTH, CARD_HEIGHT, CARD_GAP, PICTURE_HEIGHT = 330, 380, 24, 240
_CONNECT4_PICTURE = Position.parse("23344544", Rules(columns=5, rows=4))
_TETRIS_PICTURE = ("..TTT...", "...T....", ".......I", "L......I", "L....SSI", "LL..SS.I")


class Destination(NamedTuple):
    title: str
    blurb: str
    picture: Callable[[Canvas, FRect], None]
    screen: Callable[[App], Screen]


def _cells(rect: FRect, rows: tuple[str, ...], size: float) -> list[tuple[str, FRect]]:
    corner = around(rect.center, size * len(rows[0]), size * len(rows))
    return [
        (mark, FRect(corner.x + x * size, corner.y + y * size, size, size))
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
    ]


def _tetris_picture(canvas: Canvas, rect: FRect) -> None:
    for kind, cell in _cells(rect, _TETRIS_PICTURE, canvas.snapped(30)):
        if kind != ".":
            canvas.svg(artwork.block(kind), cell)


def _dates_picture(canvas: Canvas, rect: FRect) -> None:
    today = date.today()
    page = around(rect.center, 150, 164)
    canvas.box(page, RED, 18)
    canvas.box(FRect(page.x, page.y + 44, page.w, page.h - 44), TEXT, 18)
    canvas.fill(FRect(page.x, page.y + 44, page.w, 20), TEXT)
    canvas.text(MONTHS[today.month - 1], (page.centerx, page.y + 23), STRONG, TEXT, CENTRE)
    canvas.text(str(today.day), (page.centerx, page.y + 90), HUGE, PANEL, CENTRE)
    canvas.text(WEEKDAYS[today.weekday()], (page.centerx, page.y + 138), LABEL, LINE, CENTRE)


def _connect4_picture(canvas: Canvas, rect: FRect) -> None:
    plate = Plate(canvas, _CONNECT4_PICTURE.rules, rect.inflate(-40, 0).move(0, -18))
    plate.draw_back(canvas)
    for owner, column, row in discs_of(_CONNECT4_PICTURE):
        canvas.svg(artwork.disc(owner), plate.disc(column, row))
    plate.draw_front(canvas)


DESTINATIONS = (
    Destination(
        "Connect Four",
        "With a friend, or the computer.",
        _connect4_picture,
        Connect4Setup,
    ),
    Destination("Tetris", "Marathon, Sprint, Ultra and Zen.", _tetris_picture, TetrisSetup),
    Destination("Dates", "Any weekday, and the days between.", _dates_picture, DatesScreen),
)


class Home(Screen):
    first_focus = DESTINATIONS[0].title

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"ctrl q": self.close}

    def draw(self, canvas: Canvas) -> None:
        count = len(DESTINATIONS)
        width = min(count * (CARD_WIDTH + CARD_GAP) - CARD_GAP, canvas.area.w - 2 * MARGIN)
        flow = Flow(around(canvas.area.center, width, CARD_HEIGHT + 170))
        canvas.text("fourfall", flow.take(52).center, HEADLINE, align=CENTRE)
        canvas.text(
            "What would you like to do?",
            flow.take(28, 44).center,
            BODY._replace(size=17),
            MUTED,
            CENTRE,
        )
        for place, rect in zip(
            DESTINATIONS, columns(flow.take(CARD_HEIGHT), count, CARD_GAP), strict=True
        ):
            self.add(
                canvas,
                Card(rect, place.title, partial(self._go, place.screen), partial(_face, place)),
            )
        self.toolbar(canvas, [("Settings", "settings", partial(self._go, SettingsScreen))])

    def _go(self, screen: Callable[[App], Screen]) -> None:
        self.app.open(screen(self.app))


def _face(place: Destination, canvas: Canvas, rect: FRect) -> None:
    flow = Flow(rect.inflate(-24, -24))
    picture = flow.take(PICTURE_HEIGHT, 18)
    canvas.box(picture, WELL, 10)
    place.picture(canvas, picture)
    flow.rest.inflate_ip(-24, 0)
    canvas.text(place.title, flow.take(28, 4).midleft, TITLE._replace(size=22))
    canvas.paragraph(place.blurb, flow.rest, BODY, MUTED)
