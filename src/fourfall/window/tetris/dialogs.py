"""What lies over a Tetris game: the pause, the results and the help."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from fourfall.play.palette import GOOD, MUTED, PANEL, mix
from fourfall.play.tetris import controls, words
from fourfall.play.tetris.controls import Command
from fourfall.tetris import Replay
from fourfall.tetris.replay import Tally
from fourfall.window.app import App
from fourfall.window.settings import SettingsScreen
from fourfall.window.tetris.replay import watch
from fourfall.window.ui.canvas import CENTRE, Canvas, around, columns
from fourfall.window.ui.keys import Key
from fourfall.window.ui.screen import Dialog, Help, Tool
from fourfall.window.ui.theme import BODY, CAPTION, CONTROL_HEIGHT, HUGE, STRONG, TITLE

if TYPE_CHECKING:
    from fourfall.window.tetris.game import TetrisScreen

GAMEPAD_NOTE = (
    "On a gamepad the D-pad moves and drops, A, B and X turn, the shoulders hold, Y hints and "
    "Start pauses. F11 is full screen. Keys can be changed in Settings."
)


def tetris_help(app: App) -> Help:
    return Help(app, words.HOW_TO_PLAY, controls.all_keys(app.profile.settings), GAMEPAD_NOTE)


class _OverGame(Dialog):
    def __init__(self, game_screen: "TetrisScreen") -> None:
        super().__init__(game_screen.app)
        self.game_screen, self.session = game_screen, game_screen.session

    def key(self, key: Key) -> None:
        control = controls.control_for(self.profile.settings, key.name)
        if not key.is_down:
            self.session.key_up(key.name)
        elif control is Command.RESTART and not key.is_repeat:
            self.go_on(self.session.restart)
        elif control is Command.PAUSE and not key.is_repeat:
            self.shortcuts()["escape"]()
        else:
            super().key(key)

    def go_on(self, how: Callable[[], None]) -> None:
        how()
        self.close()


class Pause(_OverGame):
    first_focus = "Resume"

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"escape": partial(self.go_on, self.session.resume)}

    def draw(self, canvas: Canvas) -> None:
        tools: list[Tool] = [
            ("Resume", "play", partial(self.go_on, self.session.resume)),
            ("Restart", "restart", partial(self.go_on, self.session.restart)),
            ("How to play", "help", lambda: self.app.open(tetris_help(self.app))),
            ("Settings", "settings", lambda: self.app.open(SettingsScreen(self.app))),
            ("Save and leave", "back", self.game_screen.close),
        ]
        flow = self.frame(canvas, "Paused", 300, 94 + len(tools) * (CONTROL_HEIGHT + 10))
        for tool in tools:
            self.button_row(canvas, flow.take(CONTROL_HEIGHT, 10), [tool], self.first_focus)


class Results(_OverGame):
    first_focus = "Play again"

    def __init__(self, game_screen: "TetrisScreen") -> None:
        super().__init__(game_screen)
        self._standing = self.session.standing()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"escape": self.game_screen.close}

    def draw(self, canvas: Canvas) -> None:
        game = self.session.game
        tally = Tally.of(game)
        flow = self.frame(canvas, words.ending(tally), 600, 392)
        canvas.text(words.headline(game.mode, tally), flow.take(70, 4).center, HUGE, align=CENTRE)
        badge = flow.take(30, 24)
        if self.session.is_new_best:
            canvas.box(around(badge.center, 112, badge.h), mix(PANEL, GOOD, 0.2), 15)
            canvas.text(self._standing, badge.center, STRONG._replace(size=15), GOOD, CENTRE)
        else:
            canvas.text(self._standing, badge.center, BODY, MUTED, CENTRE)
        figures = words.figures(tally)
        for (caption, figure), cell in zip(
            figures.items(), columns(flow.take(56), len(figures), 0), strict=True
        ):
            canvas.text(caption, (cell.centerx, cell.top + 10), CAPTION, MUTED, CENTRE)
            canvas.text(figure, (cell.centerx, cell.top + 38), TITLE, align=CENTRE)
        tools: list[Tool] = [
            ("Leave", "", self.game_screen.close),
            ("Replay", "", lambda: watch(self.app, partial(Replay.of, game))),
            ("Play again", "", partial(self.go_on, self.session.restart)),
        ]
        if game.can_keep_going:
            tools.insert(2, ("Keep going", "", partial(self.go_on, self.session.keep_going)))
        self.footer(canvas, flow, tools)
