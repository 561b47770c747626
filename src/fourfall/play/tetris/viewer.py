"""Watch a replay, with pause, speed and seek."""

from fourfall.play.tetris.controls import stepped
from fourfall.tetris import Event, Game, Replay
from fourfall.tetris.replay import Playback

SPEEDS = (0.5, 1.0, 2.0, 4.0)
SEEK_MS = 5_000


class Viewer:
    def __init__(self, replay: Replay) -> None:
        replay.play()  # a damaged replay is refused before any of it is shown
        self.replay = replay
        self.speed, self.paused = 1.0, False
        self._playback = Playback(replay)
        self._carry = 0.0

    @property
    def game(self) -> Game:
        return self._playback.game

    @property
    def time(self) -> int:
        return self._playback.time

    @property
    def is_playing(self) -> bool:
        return not self.paused and not self._playback.finished

    def advance(self, milliseconds: int) -> list[Event]:
        if self.paused:
            return []
        whole, self._carry = divmod(milliseconds * self.speed + self._carry, 1)
        return self._playback.advance(int(whole))

    def toggle(self) -> None:
        if self._playback.finished:
            self.seek(0)
            self.paused = False
        else:
            self.paused = not self.paused

    def seek(self, time: int) -> None:
        if time < self.time:
            self._playback = Playback(self.replay)
        self._playback.advance(max(time, 0) - self.time)

    def change_speed(self, steps: int) -> None:
        self.speed = stepped(SPEEDS, self.speed, steps)
