"""One or more wells on one clock, from the countdown to the results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from fourfall.play.inputs import Input
from fourfall.play.tetris.effects import Effects
from fourfall.play.tetris.sources import Source
from fourfall.tetris import Game

BEAT_MS = 500
RESUME_COUNTDOWN_MS = 2 * BEAT_MS
RESULTS_DELAY_MS = 700  # so that a last frantic key does not press a button
LONGEST_FRAME_MS = 250  # after a longer hitch, the game does not race to catch up


class Phase(Enum):
    PLAYING = auto()  # a new game's own countdown included, in which held keys charge
    PAUSED = auto()
    RESUMING = auto()
    ENDING = auto()
    OVER = auto()


@dataclass
class Side:
    game: Game
    source: Source
    effects: Effects

    def hand_over(self, source: Source) -> None:
        self.source.let_go(self.game)
        self.source = source


class Round:
    """It ends as soon as any of its games does."""

    def __init__(
        self, wells: Sequence[tuple[Game, Source]], play_sound: Callable[[str], None]
    ) -> None:
        self.sides = [Side(game, source, Effects(play_sound)) for game, source in wells]
        self.phase = Phase.PLAYING
        self._play_sound = play_sound
        self._phase_left_ms = self._beat = 0

    @property
    def is_live(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.RESUMING)

    @property
    def countdown(self) -> int:
        """The number to show before play starts or goes on, and then 0."""
        left = self._phase_left_ms if self.phase is Phase.RESUMING else -self.sides[0].game.time
        return -(-max(left, 0) // BEAT_MS) if self.is_live else 0

    def handle(self, event: Input) -> None:
        if self.is_live or event.is_release:
            for side in self.sides:
                side.source.handle(side.game, event, is_frozen=self.phase is not Phase.PLAYING)

    def advance(self, milliseconds: int) -> None:
        milliseconds = min(milliseconds, LONGEST_FRAME_MS)
        self._phase_left_ms -= milliseconds
        if self.phase is Phase.PLAYING:
            self._play(milliseconds)
        elif self.phase is Phase.RESUMING and self._phase_left_ms <= 0:
            self.phase = Phase.PLAYING
        elif self.phase in (Phase.ENDING, Phase.OVER):
            self.phase = Phase.OVER if self._phase_left_ms <= 0 else Phase.ENDING
            for side in self.sides:
                side.effects.advance(milliseconds, [], side.game)
        if self.is_live and self.countdown != self._beat:
            self._beat = self.countdown
            self._play_sound("beat" if self._beat else "go")

    def pause(self) -> None:
        if self.is_live:
            self.phase = Phase.PAUSED
            self.let_go()

    def resume(self) -> None:
        has_begun = self.sides[0].game.time > 0
        self.phase = Phase.RESUMING if has_begun else Phase.PLAYING
        self._phase_left_ms = RESUME_COUNTDOWN_MS

    def let_go(self) -> None:
        for side in self.sides:
            side.source.let_go(side.game)

    def _play(self, milliseconds: int) -> None:
        if not self.countdown and not all(side.source.is_ready for side in self.sides):
            milliseconds = 0
        for side in self.sides:
            side.source.step(side.game, milliseconds)
            side.effects.advance(milliseconds, side.game.advance(milliseconds), side.game)
        if any(side.game.over for side in self.sides):
            self.phase, self._phase_left_ms = Phase.ENDING, RESULTS_DELAY_MS
