"""The screen on which a replay is watched."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from fourfall.play.palette import MUTED
from fourfall.play.tetris import records, words
from fourfall.play.tetris.viewer import SEEK_MS, SPEEDS, Viewer
from fourfall.tetris import Replay
from fourfall.window.app import App
from fourfall.window.tetris.effects import Effects
from fourfall.window.tetris.view import draw_game
from fourfall.window.ui.canvas import RIGHT, Canvas, around
from fourfall.window.ui.keys import Key
from fourfall.window.ui.screen import Screen
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, MARGIN
from fourfall.window.ui.widgets import Button, Choice, Slider

BAR_WIDTH, BAR_ROOM, SPEED_WIDTH, CLOCK_WIDTH = 740, 92, 200, 90


def watch(app: App, replay: Callable[[], Replay]) -> None:
    app.attempt(lambda: app.open(ReplayScreen(app, Viewer(replay()))))


class ReplayScreen(Screen):
    first_focus = "Position"

    def __init__(self, app: App, viewer: Viewer) -> None:
        super().__init__(app)
        self.viewer = viewer
        self._effects = Effects(app.play)

    @property
    def is_moving(self) -> bool:
        return self.viewer.is_playing or self._effects.is_moving

    def update(self, milliseconds: int) -> None:
        self._effects.update(milliseconds, self.viewer.advance(milliseconds), self.viewer.game)

    def key(self, key: Key) -> None:
        if key.meaning != "space":
            super().key(key)
        elif key.is_down and not key.is_repeat:
            self.viewer.toggle()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return super().shortcuts() | {
            "return": self.viewer.toggle,
            "-": partial(self.viewer.change_speed, -1),
            "=": partial(self.viewer.change_speed, 1),
        }

    def draw(self, canvas: Canvas) -> None:
        viewer, area = self.viewer, canvas.area
        room = FRect(MARGIN, 36, area.w - 2 * MARGIN, area.h - 36 - BAR_ROOM)
        draw_game(canvas, room, viewer.game, self.profile.settings, self._effects)
        export = ("Export", "export", partial(self.app.attempt, self._export))
        self.header(canvas, "Replay", viewer.game.mode.title(), [export])
        bar = around((area.centerx, area.bottom - BAR_ROOM / 2 + 2), BAR_WIDTH, CONTROL_HEIGHT)
        play = FRect(bar.topleft, (56, bar.h))
        speed = FRect(0, 0, SPEED_WIDTH, bar.h).move_to(topright=bar.topright)
        seek = FRect(play.right + 12, bar.top, speed.left - CLOCK_WIDTH - play.right - 12, bar.h)
        times = range(viewer.replay.duration + 1)
        icon = "pause" if viewer.is_playing else "play"
        self.add(
            canvas,
            Button(play, "Play", viewer.toggle, icon, "primary", label=""),
            Slider(seek, "Position", viewer.time, times, self._seek, key_step=SEEK_MS),
            Choice(speed, "Speed", {s: f"{s:g}×" for s in SPEEDS}, viewer.speed, self._set_speed),
        )
        canvas.figures(
            words.clock(viewer.game.time), (speed.left - 16, bar.centery), BODY, MUTED, RIGHT
        )

    def _seek(self, time: int) -> None:
        self.viewer.seek(time)
        self._effects = Effects(self.app.play)

    def _set_speed(self, speed: float) -> None:
        self.viewer.speed = speed

    def _export(self) -> None:
        self.app.toast(f"Saved as {records.export(self.viewer.replay, self.viewer.game.mode)}")
