"""Tetris in play and in a replay."""

from collections.abc import Callable
from functools import partial

from fourfall.play.palette import ACCENT, MUTED, TEXT
from fourfall.play.tetris import controls, records, words
from fourfall.play.tetris.call_outs import CallOuts
from fourfall.play.tetris.controls import SPEED_KEYS, Command
from fourfall.play.tetris.session import RESULTS_DELAY_MS, Session
from fourfall.play.tetris.viewer import SEEK_MS, Viewer
from fourfall.terminal.app import App, Screen
from fourfall.terminal.device import CLICK, POINT, Input
from fourfall.terminal.menu import Help, Item, Menu
from fourfall.terminal.sheet import Sheet
from fourfall.terminal.well import WellView, least_size
from fourfall.tetris import Replay
from fourfall.tetris.replay import Tally

REPLAY_KEYS = [
    (["Space"], "Pause"),
    (["←", "→"], "Seek"),
    (["-", "+"], "Speed"),
    (["E"], "Export"),
    (["Esc"], "Back"),
]


def tetris_help(app: App) -> Help:
    return Help(app, words.HOW_TO_PLAY, controls.all_keys(app.profile.settings))


def _draw_legend(sheet: Sheet, view: WellView, legend: list[tuple[list[str], str]]) -> None:
    if view.right_edge + 2 + max(len(label) for _, label in legend) > sheet.width:
        return  # How to play has the keys
    for index, (caps, label) in enumerate(legend):
        y = view.panels_top + 1 + 2 * index + (index if len(legend) < 8 else 0)
        sheet.put(view.right_edge + 2, y, " ".join(caps), TEXT)
        sheet.put(view.right_edge + 2, y + 1, label, MUTED)


class TetrisScreen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, self._call_outs = session, CallOuts()
        self._over_ms = 0

    @property
    def least_size(self) -> tuple[int, int]:
        return least_size(self.session.game)

    @property
    def is_moving(self) -> bool:
        return True

    def update(self, milliseconds: int) -> None:
        session = self.session
        self._call_outs.update(milliseconds, session.advance(milliseconds), session.game)
        self._over_ms = self._over_ms + milliseconds if session.game.over else 0
        if self._over_ms > RESULTS_DELAY_MS or session.paused:
            self.app.open(Intermission(self))

    def handle(self, event: Input) -> None:
        if event.name in (CLICK, POINT):
            return
        if event.name == "q" and not controls.control_for(self.profile.settings, "q"):
            self.close()
        elif not self.app.device.reports_releases:
            self.session.tap(event.name)
        elif not event.is_down:
            self.session.key_up(event.name)
        elif not event.is_repeat:
            self.session.key_down(event.name)
        if self.session.paused and self.app.screens and self.app.screen is self:
            self.update(0)

    def interrupted(self) -> None:
        self.session.pause()

    def closing(self) -> None:
        self.session.save()

    def draw(self, sheet: Sheet) -> None:
        session, settings = self.session, self.profile.settings
        view = WellView(sheet, session.game, settings.patterns)
        view.draw(self._call_outs.words, settings.ghost, hidden=session.paused)
        _draw_legend(sheet, view, session.legend())
        if session.paused:
            return
        if session.helper.target:
            view.outline(session.helper.target)
        sheet.centre(sheet.width // 2, view.top, session.helper.advice, ACCENT, bold=True)
        if session.countdown:
            sheet.centre(
                sheet.width // 2, view.top + view.height // 3, f" {session.countdown} ", bold=True
            )


class Intermission(Menu):
    """The pause, or the results."""

    is_overlay, width = True, 34

    def __init__(self, game_screen: TetrisScreen) -> None:
        super().__init__(game_screen.app)
        self._game_screen, self._session = game_screen, game_screen.session
        self._tally = Tally.of(self._session.game)
        self.title = words.ending(self._tally) if self._tally.ending else "Paused"
        self._standing = self._session.standing() if self._tally.ending else ""

    def text(self) -> list[str]:
        figures = [f"{name:12}{figure:>16}" for name, figure in words.figures(self._tally).items()]
        return [*figures, "", self._standing] if self._tally.ending else []

    def items(self) -> list[Item]:
        session, app = self._session, self.app
        if not session.game.over:
            return [
                Item("Resume", self.back),
                Item("Restart", partial(self._go_on, session.restart)),
                Item("How to play", lambda: app.open(tetris_help(app))),
                Item("Save and leave", self._game_screen.close),
            ]
        going_on = [Item("Keep going", partial(self._go_on, session.keep_going))]
        return [
            Item("Play again", partial(self._go_on, session.restart)),
            *going_on * session.game.can_keep_going,
            Item("Replay", lambda: app.open(ReplayScreen(app, Viewer(Replay.of(session.game))))),
            Item("Leave", self._game_screen.close),
        ]

    def back(self) -> None:
        self._game_screen.close() if self._session.game.over else self._go_on(self._session.resume)

    def handle(self, event: Input) -> None:
        control = controls.control_for(self.profile.settings, event.name)
        if not event.is_down:
            self._session.key_up(event.name)
        elif control is Command.RESTART and not event.is_repeat:
            self._go_on(self._session.restart)
        elif event.name == "q":
            self._game_screen.close()
        else:
            super().handle(event._replace(name="escape") if control is Command.PAUSE else event)

    def _go_on(self, how: Callable[[], None]) -> None:
        how()
        self.close()


class ReplayScreen(Screen):
    def __init__(self, app: App, viewer: Viewer) -> None:
        super().__init__(app)
        self.viewer, self._call_outs = viewer, CallOuts()

    @property
    def least_size(self) -> tuple[int, int]:
        return least_size(self.viewer.game)

    @property
    def is_moving(self) -> bool:
        return self.viewer.is_playing or self._call_outs.words is not None

    def update(self, milliseconds: int) -> None:
        self._call_outs.update(milliseconds, self.viewer.advance(milliseconds), self.viewer.game)

    def handle(self, event: Input) -> None:
        viewer = self.viewer
        actions: dict[str, Callable[[], object]] = {
            "space": viewer.toggle,
            "left": lambda: viewer.seek(viewer.time - SEEK_MS),
            "right": lambda: viewer.seek(viewer.time + SEEK_MS),
            "e": lambda: self.app.toast(
                f"Saved as {records.export(viewer.replay, viewer.game.mode)}"
            ),
            "escape": self.close,
            "q": self.close,
        }
        if event.is_down:
            self.app.attempt(
                actions.get(event.name, partial(viewer.change_speed, SPEED_KEYS.get(event.name, 0)))
            )

    def draw(self, sheet: Sheet) -> None:
        settings = self.profile.settings
        view = WellView(sheet, self.viewer.game, settings.patterns)
        view.draw(self._call_outs.words, settings.ghost)
        _draw_legend(sheet, view, [(["Replay"], f"at {self.viewer.speed:g}×"), *REPLAY_KEYS])
