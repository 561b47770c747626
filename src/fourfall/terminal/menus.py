"""The home menu, and the menus that lead into each game."""

from dataclasses import replace
from functools import partial

from fourfall.connect4 import Player, Position
from fourfall.connect4.playable import MAX_SIDE, MIN_SIDE
from fourfall.connect4.rules import MIN_CONNECT
from fourfall.play.connect4 import games
from fourfall.play.connect4 import words as connect4_words
from fourfall.play.connect4.session import Session as Connect4Session
from fourfall.play.tetris import records, words
from fourfall.play.tetris.session import Choice, Session
from fourfall.play.tetris.viewer import Viewer
from fourfall.play.today import short_date
from fourfall.storage.settings import ARR_RANGE, DAS_RANGE, FACTOR_RANGE, Seat
from fourfall.terminal.app import App
from fourfall.terminal.connect4 import Connect4Screen, connect4_help
from fourfall.terminal.menu import Item, Menu, option
from fourfall.terminal.tetris import ReplayScreen, TetrisScreen, tetris_help
from fourfall.tetris import Mode
from fourfall.tetris.setup import MAX_START_LEVEL

DATES = "date"
SWITCHES = {
    "Ghost piece": "ghost",
    "Letters on the pieces": "patterns",
    "Reduced motion": "reduced_motion",
}


class Home(Menu):
    title = "fourfall"
    chosen: str | None = None  # a front end for the command line to start next

    def text(self) -> list[str]:
        return ["What would you like to do?"]

    def items(self) -> list[Item]:
        app = self.app
        return [
            Item(
                "Connect Four",
                lambda: app.open(Connect4Menu(app)),
                "with a friend, or the computer",
            ),
            Item("Tetris", lambda: app.open(TetrisMenu(app)), "Marathon, Sprint, Ultra and Zen"),
            Item("Dates", self._leave_for_dates, "weekdays, and the days between"),
            Item("Settings", lambda: app.open(SettingsMenu(app))),
            Item("Quit", self.close),
        ]

    def _leave_for_dates(self) -> None:
        self.chosen = DATES
        self.close()


class SettingsMenu(Menu):
    title = "Settings"

    def text(self) -> list[str]:
        held = "This terminal reports key releases, so held keys follow these settings."
        tapped = "This terminal reports no key releases, so each key event is one tap."
        return [
            held if self.app.device.reports_releases else tapped,
            f"Keys are set in {self.profile.settings_path}",
        ]

    def items(self) -> list[Item]:
        settings, factor = self.profile.settings, self.profile.settings.soft_drop_factor
        return [
            option(
                "Delay before repeat (DAS)",
                DAS_RANGE,
                settings.das,
                self.setter("das"),
                f"{settings.das} ms",
            ),
            option(
                "Repeat interval (ARR)",
                ARR_RANGE,
                settings.arr,
                self.setter("arr"),
                f"{settings.arr} ms",
            ),
            option(
                "Soft-drop speed",
                FACTOR_RANGE,
                factor,
                self.setter("soft_drop_factor"),
                f"{factor}×" if factor else "Instant",
            ),
            *(
                option(label, [False, True], is_on, self.setter(name), "On" if is_on else "Off")
                for label, name in SWITCHES.items()
                for is_on in [getattr(settings, name)]
            ),
        ]


class TetrisMenu(Menu):
    title = "Tetris"

    def __init__(self, app: App, choice: Choice | None = None) -> None:
        super().__init__(app)
        self._choice = choice or Choice()

    def shown(self) -> None:
        self._best = {mode: records.best(self.profile, mode) for mode in Mode}
        self._unfinished = records.unfinished(self.profile)

    def text(self) -> list[str]:
        mode = Mode(self.profile.settings.tetris_mode)
        best = [
            f"Your best is {words.headline(mode, record.tally)}." for record in self._best[mode][:1]
        ]
        return [words.MODES[mode], *(best or [""])]

    def items(self) -> list[Item]:
        app, settings = self.app, self.profile.settings
        mode = Mode(settings.tetris_mode)
        items = [
            Item("Play", self._play),
            option("Mode", list(Mode), mode, self.setter("tetris_mode")),
        ]
        if mode is Mode.MARATHON:
            items.append(
                option(
                    "Starting level",
                    range(1, MAX_START_LEVEL + 1),
                    settings.tetris_level,
                    self.setter("tetris_level"),
                )
            )
        if saved := self._unfinished:
            summary = f"{saved.mode.title()}, {saved.tally.score:,} points"
            items.insert(
                0,
                Item(
                    "Continue", lambda: self._start(Session.resumed(self.profile, saved)), summary
                ),
            )
        return [
            *items,
            Item("Watch the bot", partial(self._play, autoplay=True)),
            Item(
                "Records",
                lambda: app.open(
                    Listed(
                        app, f"{mode.title()} records", [self._record(r) for r in self._best[mode]]
                    )
                ),
            ),
            Item("How to play", lambda: app.open(tetris_help(app))),
        ]

    def _record(self, record: records.Record) -> Item:
        def watch() -> None:
            self.app.open(ReplayScreen(self.app, Viewer(records.replay_of(self.profile, record))))

        return Item(words.summary(record.mode, record.tally), watch, short_date(record.played))

    def _play(self, *, autoplay: bool = False) -> None:
        self._start(
            Session(
                self.profile,
                replace(self._choice, autoplay=autoplay).with_remembered_mode(self.profile),
            )
        )

    def _start(self, session: Session) -> None:
        self.app.open(TetrisScreen(self.app, session))


class Connect4Menu(Menu):
    title = "Connect Four"

    def shown(self) -> None:
        self._unfinished = games.unfinished(self.profile)

    def items(self) -> list[Item]:
        app, (rules, seats) = self.app, games.remembered(self.profile)
        sides, lengths = (
            range(MIN_SIDE, MAX_SIDE + 1),
            range(MIN_CONNECT, max(rules.columns, rules.rows) + 1),
        )
        saved = [self._unfinished] if self._unfinished else []
        return [
            *(
                Item("Continue", partial(self._open, game), f"{len(game.moves)} moves")
                for game in saved
            ),
            Item(
                "Play",
                lambda: app.open(
                    Connect4Screen(app, Connect4Session(self.profile, Position(rules), seats))
                ),
            ),
            *(
                option(
                    connect4_words.COLOURS[p],
                    list(Seat),
                    seats.of(p),
                    self.setter(f"connect4_{p}"),
                    connect4_words.SEATS[seats.of(p)],
                )
                for p in Player
            ),
            option("Columns", sides, rules.columns, self.setter("connect4_columns")),
            option("Rows", sides, rules.rows, self.setter("connect4_rows")),
            option("In a line", lengths, rules.connect, self.setter("connect4_connect")),
            Item(
                "Past games",
                lambda: app.open(
                    Listed(app, "Past games", [self._past(g) for g in games.finished(self.profile)])
                ),
            ),
            Item("How to play", lambda: app.open(connect4_help(app))),
        ]

    def _past(self, saved: games.Saved) -> Item:
        return Item(
            connect4_words.saved_game(saved), partial(self._open, saved), short_date(saved.played)
        )

    def _open(self, saved: games.Saved) -> None:
        self.app.open(Connect4Screen(self.app, Connect4Session.resumed(self.profile, saved)))


class Listed(Menu):
    width = 78

    def __init__(self, app: App, title: str, items: list[Item]) -> None:
        super().__init__(app)
        self.title, self._items = title, items

    @property
    def least_size(self) -> tuple[int, int]:
        return self.width, super().least_size[1]

    def text(self) -> list[str]:
        return [] if self._items else ["There is nothing here yet."]

    def items(self) -> list[Item]:
        return [*self._items, Item("Back", self.close)]
