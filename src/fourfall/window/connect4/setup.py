"""Choose who plays and on what board, or pick up a stored game."""

from functools import partial

from pygame import FRect

from fourfall.connect4 import Player, Position
from fourfall.connect4.playable import MAX_SIDE, MIN_SIDE
from fourfall.connect4.rules import MIN_CONNECT
from fourfall.play.connect4 import games, words
from fourfall.play.connect4.games import Saved, Seats
from fourfall.play.connect4.session import Session
from fourfall.play.palette import DISC_COLOURS, MUTED, TEXT
from fourfall.play.today import short_date
from fourfall.storage.settings import Seat
from fourfall.window import artwork
from fourfall.window.app import App
from fourfall.window.connect4.game import Connect4Screen, connect4_help
from fourfall.window.settings import SettingsScreen
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas, Flow, around, columns
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.screen import Screen, Tool, panel
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, LABEL, SMALL, STRONG, TITLE
from fourfall.window.ui.widgets import Card, Choice, Slider

WIDTH, OFFER_HEIGHT, CARD_HEIGHT, OPTIONS_HEIGHT, BUTTON_HEIGHT = 880, 84, 136, 216, 52
PRESETS = {
    "Two players": ("Take turns on this screen.", Seats(Seat.HUMAN, Seat.HUMAN)),
    "Play the computer": ("Five levels, up to perfect.", Seats(Seat.HUMAN, Seat.CASUAL)),
}


def open_saved(app: App, saved: Saved) -> None:
    app.attempt(lambda: app.open(Connect4Screen(app, Session.resumed(app.profile, saved))))


class Connect4Setup(Screen):
    first_focus = "Play"

    def shown(self) -> None:
        self._unfinished = games.unfinished(self.profile)

    def draw(self, canvas: Canvas) -> None:
        app, seats = self.app, games.remembered(self.profile)[1]
        tools: list[Tool] = [("Settings", "settings", lambda: app.open(SettingsScreen(app)))]
        room = self.header(canvas, "Connect Four", "New game", tools)
        height = (
            CARD_HEIGHT
            + OPTIONS_HEIGHT
            + BUTTON_HEIGHT
            + 2 * GAP
            + (OFFER_HEIGHT + GAP if self._unfinished else 0)
        )
        flow = Flow(around(room.move(0, -16).center, WIDTH, height))
        if saved := self._unfinished:
            resume, discard = partial(open_saved, app, saved), partial(self._discard, saved)
            self.offer(
                canvas, flow.take(OFFER_HEIGHT, GAP), words.saved_game(saved), resume, discard
            )
        for (title, (_, preset)), rect in zip(
            PRESETS.items(), columns(flow.take(CARD_HEIGHT, GAP), 2, GAP), strict=True
        ):
            is_chosen = seats.count(Seat.HUMAN) == preset.count(Seat.HUMAN)
            choose = (
                self._play if is_chosen else partial(games.remember_seats, self.profile, preset)
            )
            self.add(canvas, Card(rect, title, choose, partial(_face, title), is_chosen))
        self._draw_options(canvas, panel(canvas, flow.take(OPTIONS_HEIGHT, GAP)))
        tools = [
            ("How to play", "help", lambda: app.open(connect4_help(app))),
            ("Past games", "history", lambda: app.open(PastGames(app))),
            ("Play", "play", self._play),
        ]
        self.button_row(canvas, flow.take(BUTTON_HEIGHT), tools, "Play")

    def _draw_options(self, canvas: Canvas, flow: Flow) -> None:
        rules, seats = games.remembered(self.profile)
        flow.take(4)
        for player in Player:
            row, colour = flow.take(CONTROL_HEIGHT, 10), words.COLOURS[player]
            canvas.svg(artwork.disc(player), around((row.left + 18, row.centery), 28))
            canvas.text(colour, (row.left + 44, row.centery), LABEL)
            rect = FRect(row.left + 120, row.top, row.w - 120, row.h)
            self.add(
                canvas,
                Choice(
                    rect, colour, words.SEATS, seats.of(player), self.setter(f"connect4_{player}")
                ),
            )
        flow.take(12)
        sides, lengths = (
            range(MIN_SIDE, MAX_SIDE + 1),
            range(MIN_CONNECT, max(rules.columns, rules.rows) + 1),
        )
        sliders = (
            ("Columns", "columns", sides),
            ("Rows", "rows", sides),
            ("In a line", "connect", lengths),
        )
        for (label, name, values), rect in zip(
            sliders, columns(flow.take(50), len(sliders), 36), strict=True
        ):
            value = getattr(rules, name)
            self.add(
                canvas,
                Slider(rect, label, value, values, self.setter(f"connect4_{name}"), str(value)),
            )

    def _discard(self, saved: Saved) -> None:
        self.profile.discard(saved.id, games.UNFINISHED)
        self.shown()

    def _play(self) -> None:
        rules, seats = games.remembered(self.profile)
        self.app.open(Connect4Screen(self.app, Session(self.profile, Position(rules), seats)))


def _face(title: str, canvas: Canvas, rect: FRect) -> None:
    blurb, seats = PRESETS[title]
    one, other = (
        around((rect.left + 60, rect.centery), 60),
        around((rect.left + 108, rect.centery), 60),
    )
    canvas.svg(artwork.disc(Player.FIRST), one)
    if seats.second is Seat.HUMAN:
        canvas.svg(artwork.disc(Player.SECOND), other)
    else:
        canvas.box(other, DISC_COLOURS[Player.SECOND], 30)
        canvas.icon("bot", other.move(0, -2).center, artwork.INK, 38)
    canvas.text(title, (rect.left + 160, rect.centery - 13), TITLE)
    canvas.text(blurb, (rect.left + 160, rect.centery + 15), BODY, MUTED)


class PastGames(Screen):
    first_focus = "Games"

    def shown(self) -> None:
        self._games, self._selected, self._scroll = games.finished(self.profile), 0, Scroll()

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas, "Connect Four", "Past games")
        flow = Flow(around(room.center, 760, min(room.h, 640)))
        inside = panel(canvas, flow.take(flow.rest.h - CONTROL_HEIGHT - GAP, GAP)).rest
        if not self._games:
            canvas.text(
                "Finished games will be listed here, to review.", inside.center, BODY, MUTED, CENTRE
            )
            return
        self.add(
            canvas,
            Listing(
                inside,
                "Games",
                len(self._games),
                self._selected,
                self._scroll,
                self._draw_row,
                self._select,
                self._open,
                56,
            ),
        )
        self.button_row(
            canvas, columns(flow.rest, 4, GAP)[-1], [("Review", "chart", self._open)], "Review"
        )

    def _draw_row(self, canvas: Canvas, rect: FRect, index: int) -> None:
        saved = self._games[index]
        if saved.winner:
            canvas.svg(artwork.disc(saved.winner), around((rect.left + 28, rect.centery), 28))
        canvas.text(
            words.result(saved.seats, saved.winner),
            (rect.left + 56, rect.centery - 10),
            STRONG,
            TEXT,
        )
        canvas.text(words.saved_game(saved), (rect.left + 56, rect.centery + 11), SMALL, MUTED)
        canvas.text(short_date(saved.played), (rect.right - 16, rect.centery), BODY, MUTED, RIGHT)

    def _select(self, index: int) -> None:
        self._selected = index

    def _open(self) -> None:
        open_saved(self.app, self._games[self._selected])
