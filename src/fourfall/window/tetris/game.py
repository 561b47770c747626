"""The screen on which Tetris is played."""

from fourfall.play.palette import ACCENT, TEXT
from fourfall.play.tetris.session import RESULTS_DELAY_MS, Session
from fourfall.window import artwork
from fourfall.window.app import App
from fourfall.window.settings import SettingsScreen
from fourfall.window.tetris import legend
from fourfall.window.tetris.dialogs import Pause, Results, tetris_help
from fourfall.window.tetris.effects import Effects
from fourfall.window.tetris.view import PANEL_GAP, PANEL_WIDTH, draw_game
from fourfall.window.tetris.well import Well
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.keys import Key
from fourfall.window.ui.screen import Screen
from fourfall.window.ui.theme import HUGE, MARGIN, STRONG

WIDE_ENOUGH = 1180


class TetrisScreen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session = session
        self._game = session.game
        self._effects = Effects(app.play)
        self._over_ms = self._countdown = 0
        self.profile.worker.start()  # now, so that a hint never costs a frame

    @property
    def is_moving(self) -> bool:
        return True

    def update(self, milliseconds: int) -> None:
        session = self.session
        events = session.advance(milliseconds)
        if session.game is not self._game:
            self._game, self._effects = session.game, Effects(self.app.play)
        self._effects.update(milliseconds, events, session.game)
        if session.countdown != self._countdown:
            self._countdown = session.countdown
            self.app.play("beat" if session.countdown else "go")
        self._over_ms = self._over_ms + milliseconds if session.game.over else 0
        if self._over_ms > RESULTS_DELAY_MS:
            self.app.open(Results(self))
        elif session.paused:
            self.app.open(Pause(self))

    def key(self, key: Key) -> None:
        if not key.is_down:
            self.session.key_up(key.name)
        elif not key.is_repeat:
            self.session.key_down(key.name)
        self.update(0)

    def lost_focus(self) -> None:
        self.session.pause()

    def closing(self) -> None:
        self.session.save()

    def show(self, screen: Screen) -> None:
        self.session.pause()
        self.app.open(screen)

    def draw(self, canvas: Canvas) -> None:
        session, area = self.session, canvas.area
        is_wide = area.w >= WIDE_ENOUGH
        room = area.inflate(-2 * MARGIN, -96).move(0, 3 if is_wide else -12)
        settings = self.profile.settings
        well = draw_game(canvas, room, session.game, settings, self._effects, hidden=session.paused)
        if not session.paused:
            self._draw_help(canvas, well)
        if session.countdown and not session.paused:
            canvas.text(
                str(session.countdown),
                well.rect.move(0, -well.rect.h / 8).center,
                HUGE,
                TEXT,
                CENTRE,
            )
        tools = [
            ("How to play", "help", lambda: self.show(tetris_help(self.app))),
            ("Pause", "pause", session.pause),
            ("Settings", "settings", lambda: self.show(SettingsScreen(self.app))),
        ]
        self.header(
            canvas,
            "Tetris",
            session.game.mode.title() + (" · the bot plays" if session.helper.is_piloting else ""),
            tools,
        )
        self.form.focus = ""  # the keys belong to the game
        free = area.right - well.frame.right - PANEL_GAP - PANEL_WIDTH
        legend.draw(canvas, session.legend(), at_side=is_wide and free > legend.WIDTH + MARGIN + 16)

    def _draw_help(self, canvas: Canvas, well: Well) -> None:
        helper = self.session.helper
        if helper.target:
            well.draw_cells(canvas, helper.target.cells, artwork.block_outline(TEXT))
        if helper.advice:
            canvas.text(
                helper.advice, (well.rect.centerx, well.rect.top + 16), STRONG, ACCENT, CENTRE
            )
