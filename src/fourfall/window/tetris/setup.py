"""Choose a mode and a level, see your best, and start."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from fourfall.play.palette import MUTED, TEXT
from fourfall.play.tetris import records, words
from fourfall.play.tetris.session import Choice, Session
from fourfall.tetris import Mode
from fourfall.tetris.setup import MAX_START_LEVEL
from fourfall.window.app import App
from fourfall.window.settings import SettingsScreen
from fourfall.window.tetris.dialogs import tetris_help
from fourfall.window.tetris.game import TetrisScreen
from fourfall.window.tetris.records import RecordsScreen
from fourfall.window.tetris.well import draw_loose_piece
from fourfall.window.ui.canvas import Canvas, Flow, around, columns
from fourfall.window.ui.screen import Screen, Tool, panel
from fourfall.window.ui.theme import BODY, CAPTION, GAP, TITLE
from fourfall.window.ui.widgets import Card, Slider

WIDTH, CARD_HEIGHT, STRIP_HEIGHT, BUTTON_HEIGHT = 880, 264, 84, 52
MASCOTS = {Mode.MARATHON: "L", Mode.SPRINT: "I", Mode.ULTRA: "T", Mode.ZEN: "S"}


class TetrisSetup(Screen):
    first_focus = "Play"

    def __init__(self, app: App, choice: Choice | None = None) -> None:
        """Of `choice`, the size of the well and the seed are kept."""
        super().__init__(app)
        self._choice = choice or Choice()

    def shown(self) -> None:
        self._best = {mode: records.best(self.profile, mode, 1) for mode in Mode}
        self._unfinished = records.unfinished(self.profile)

    def draw(self, canvas: Canvas) -> None:
        app, chosen = self.app, Mode(self.profile.settings.tetris_mode)
        tools: list[Tool] = [("Settings", "settings", lambda: app.open(SettingsScreen(app)))]
        room = self.header(canvas, "Tetris", "Choose a mode", tools)
        height = (
            CARD_HEIGHT
            + BUTTON_HEIGHT
            + (STRIP_HEIGHT + GAP) * (2 if self._unfinished else 1)
            + GAP
        )
        flow = Flow(around(room.move(0, -16).center, WIDTH, height))
        if self._unfinished:
            self._draw_unfinished(canvas, flow.take(STRIP_HEIGHT, GAP), self._unfinished)
        for mode, rect in zip(
            Mode, columns(flow.take(CARD_HEIGHT, GAP), len(Mode), GAP), strict=True
        ):
            choose = (
                self._play if mode is chosen else partial(self.profile.change, tetris_mode=mode)
            )
            self.add(
                canvas, Card(rect, mode.title(), choose, partial(self._face, mode), mode is chosen)
            )
        self._draw_level(canvas, panel(canvas, flow.take(STRIP_HEIGHT, GAP)).rest, chosen)
        tools = [
            ("How to play", "help", lambda: app.open(tetris_help(app))),
            ("Records", "trophy", lambda: app.open(RecordsScreen(app, chosen))),
            ("Watch the bot", "bot", partial(self._play, autoplay=True)),
            ("Play", "play", self._play),
        ]
        self.button_row(canvas, flow.take(BUTTON_HEIGHT), tools, "Play")

    def _face(self, mode: Mode, canvas: Canvas, rect: FRect) -> None:
        flow = Flow(rect.inflate(-40, -36))
        draw_loose_piece(
            canvas, MASCOTS[mode], flow.take(76, 12).center, 28, self.profile.settings.patterns
        )
        canvas.text(mode.title(), flow.take(26, 4).midleft, TITLE)
        canvas.paragraph(words.MODES[mode], flow.take(46, 14), BODY._replace(size=14), MUTED)
        if mode in records.RANKED_MODES:
            best = self._best[mode]
            canvas.text("Your best", flow.take(20).midleft, CAPTION, MUTED)
            figure = words.headline(mode, best[0].tally) if best else "–"
            canvas.text(figure, flow.take(28).midleft, TITLE, TEXT if best else MUTED)

    def _draw_level(self, canvas: Canvas, rect: FRect, mode: Mode) -> None:
        if mode is not Mode.MARATHON:
            canvas.text(f"{mode.title()} stays at level 1.", rect.move(4, 0).midleft, BODY, MUTED)
            return
        level, levels = self.profile.settings.tetris_level, range(1, MAX_START_LEVEL + 1)
        self.add(
            canvas,
            Slider(rect, "Starting level", level, levels, self.setter("tetris_level"), str(level)),
        )

    def _draw_unfinished(self, canvas: Canvas, rect: FRect, record: records.Record) -> None:
        resume = partial(
            self.app.attempt, lambda: self._start(Session.resumed(self.profile, record))
        )
        self.offer(
            canvas,
            rect,
            words.summary(record.mode, record.tally),
            resume,
            partial(self._discard, record),
        )

    def _discard(self, record: records.Record) -> None:
        self.profile.discard(record.id, records.UNFINISHED)
        self.shown()

    def _play(self, *, autoplay: bool = False) -> None:
        choice = replace(self._choice, autoplay=autoplay).with_remembered_mode(self.profile)
        self._start(Session(self.profile, choice))

    def _start(self, session: Session) -> None:
        self.app.open(TetrisScreen(self.app, session))
