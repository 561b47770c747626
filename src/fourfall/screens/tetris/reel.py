"""One well of a replay, which can be wound to any moment."""

from collections.abc import Callable, Generator
from copy import copy

from fourfall.screens.tetris.effects import Effects
from fourfall.tetris import Action, Game, Replay
from fourfall.tetris.game.replay import STEP_MS, Playback

KEY_GLOW_MS = 90  # a tap takes no time, and would never be seen


class Reel:
    """`bookmarks` are the replay at every `STEP_MS`, so that a seek never has far to play."""

    def __init__(self, bookmarks: list[Playback], play_sound: Callable[[str], None]) -> None:
        self.replay, self._bookmarks, self._play_sound = bookmarks[0].replay, bookmarks, play_sound
        self.seek(0)

    @classmethod
    def loading(
        cls, replay: Replay, play_sound: Callable[[str], None]
    ) -> Generator[float, None, "Reel"]:
        """A damaged replay is refused before any of it is shown."""
        playback, bookmarks = Playback(replay), []
        for share in playback.to_the_end():
            bookmarks.append(copy(playback))
            yield share
        return cls(bookmarks or [playback], play_sound)

    @property
    def game(self) -> Game:
        return self._playback.game

    def keys_down(self) -> set[Action]:
        playback = self._playback
        tapped = {
            key for key, at in playback.pressed_at.items() if playback.time - at < KEY_GLOW_MS
        }
        return tapped | self.game.engine.keys_down

    def advance(self, played: int, milliseconds: int) -> None:
        """Play so much of it, in a frame that took `milliseconds`."""
        self.effects.advance(milliseconds, self._playback.advance(played), self.game)

    def seek(self, time: int) -> None:
        self._playback = copy(self._bookmarks[min(time // STEP_MS, len(self._bookmarks) - 1)])
        self._playback.advance(time - self._playback.time)
        self.effects = Effects(self._play_sound, self.game)

    def next_lock(self, time: int) -> int:
        """The first moment after `time` at which a piece has just locked, or else the end."""
        steps = range(max(time // STEP_MS - 1, 0), len(self._bookmarks))
        later = (lock for step in steps for lock in self._locks_in(step) if lock > time)
        return next(later, self.replay.duration)

    def last_lock(self, time: int) -> int:
        steps = reversed(range(min(time // STEP_MS + 1, len(self._bookmarks))))
        return next((at for step in steps for at in self._locks_in(step)[::-1] if at < time), 0)

    def _locks_in(self, step: int) -> list[int]:
        playback = copy(self._bookmarks[step])
        countdown = playback.game.engine.setup.countdown
        # An event's time is rounded down, so only a millisecond later has it surely happened.
        times = [countdown + event.time + 1 for event in playback.advance(STEP_MS) if event.clear]
        return [min(time, self.replay.duration) for time in times]
