"""The words for the last clear, for as long as they stay up."""

from fourfall.play.tetris.words import CallOut, call_out
from fourfall.tetris import Event, Game

SHOWN_MS, FADE_MS = 1_700, 400


class CallOuts:
    def __init__(self) -> None:
        self.words: CallOut | None = None
        self._left_ms = 0
        self._game: Game | None = None

    @property
    def opacity(self) -> float:
        return min(self._left_ms / FADE_MS, 1)

    def update(self, milliseconds: int, events: list[Event], game: Game) -> None:
        self._left_ms -= milliseconds
        if self._left_ms <= 0 or game is not self._game:
            self.words, self._game = None, game
        for event in events:
            if event.clear and (words := call_out(event.clear)):
                self.words, self._left_ms = words, SHOWN_MS
