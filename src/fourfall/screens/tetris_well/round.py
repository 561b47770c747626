"""One or two wells on one clock, from the countdown to the results."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from fourfall.screens.inputs import Input
from fourfall.screens.tetris_well.effects import Effects
from fourfall.screens.tetris_well.sources import HumanInput, InputSource
from fourfall.tetris import Ending, Game

BEAT_MS = 500
RESUME_COUNTDOWN_MS = 2 * BEAT_MS
END_ANIMATION_MS = 700  # for the ending to show on the well
# Longer than that, so that a last frantic key does not press a button.
RESULTS_DELAY_MS, VERSUS_DELAY_MS = 1_000, 2_200
LONGEST_FRAME_MS = 250  # after a longer hitch, the game does not race to catch up


class RoundPhase(Enum):
    PLAYING = auto()  # also during a new game's countdown, when a held key charges its DAS
    PAUSED = auto()
    RESUMING = auto()
    SETTLING = auto()  # a well has stopped, and the other's last inputs are on their way
    ENDING = auto()
    OVER = auto()


class EndAnimation(NamedTuple):
    """Whether a well has won, and how much of its ending's animation has played, from 0 to 1."""

    is_win: bool
    share: float


class RoundSide:
    """One well: its game, where its input comes from, and its effects."""

    def __init__(self, game: Game, source: InputSource, play_sound: Callable[[str], None]) -> None:
        self.game, self.source, self.effects = game, source, Effects(play_sound, game)
        self._delivered = 0

    def advance(self, milliseconds: int) -> None:
        self.effects.advance(milliseconds, self.source.advance(self.game, milliseconds), self.game)

    def attack(self, other: "RoundSide") -> None:
        """Deliver the rows that this well has sent since the last time."""
        before, self._delivered = self._delivered, self.game.engine.snapshot.sent
        if self._delivered > before:
            other.source.receive(other.game, self._delivered - before)

    def hand_over(self, source: InputSource) -> None:
        self.source.release_keys(self.game)
        self.source = source

    @property
    def has_lost(self) -> bool:
        return bool(self.source.failure) or self.game.ending not in (
            None,
            Ending.GOAL,
            Ending.TIME_UP,
        )

    @property
    def survival_rank(self) -> tuple[bool, bool, int]:
        """A key that ranks two sides: a forfeit is worst, and then the earlier top-out."""
        return not self.source.failure, not self.game.over, self.game.time * self.game.over


class Round:
    """One or two games on one clock. The round ends as soon as either game does."""

    def __init__(
        self, wells: Sequence[tuple[Game, InputSource]], play_sound: Callable[[str], None]
    ) -> None:
        self.sides = [
            RoundSide(
                game,
                source,
                play_sound if not index or isinstance(source, HumanInput) else _silence,
            )
            for index, (game, source) in enumerate(wells)
        ]
        self.phase = RoundPhase.PLAYING
        self._play_sound = play_sound
        self._phase_left_ms = self._beat = 0
        self._delay_ms = VERSUS_DELAY_MS if self.is_versus else RESULTS_DELAY_MS

    @property
    def is_versus(self) -> bool:
        return len(self.sides) > 1

    @property
    def is_live(self) -> bool:
        return self.phase in (RoundPhase.PLAYING, RoundPhase.RESUMING)

    @property
    def has_ended(self) -> bool:
        return self.phase in (RoundPhase.ENDING, RoundPhase.OVER)

    @property
    def is_waiting(self) -> bool:
        return (
            not self.has_ended
            and self.phase is not RoundPhase.PAUSED
            and not all(side.source.is_ready for side in self.sides)
        )

    @property
    def waiting_message(self) -> str:
        """Why the clock waits."""
        return next(
            (side.source.waiting_message for side in self.sides if not side.source.is_ready), ""
        )

    @property
    def can_pause(self) -> bool:
        return all(side.source.can_pause for side in self.sides)

    @property
    def countdown(self) -> int:
        """The number to show before play starts or goes on, and then 0."""
        left = (
            self._phase_left_ms if self.phase is RoundPhase.RESUMING else -self.sides[0].game.time
        )
        return -(-max(left, 0) // BEAT_MS) if self.is_live else 0

    @property
    def winner(self) -> int | None:
        """The side that stayed up, or fell later. None in a dead heat."""
        lasted = [side.survival_rank for side in self.sides]
        if self.is_versus:
            return None if min(lasted) == max(lasted) else lasted.index(max(lasted))
        return None if self.sides[0].has_lost else 0

    def end_animation(self, side: int) -> EndAnimation | None:
        if not self.has_ended:
            return None
        share = (self._delay_ms - self._phase_left_ms) / END_ANIMATION_MS
        return EndAnimation(self.winner == side, min(share, 1))

    def handle(self, event: Input) -> None:
        if self.is_live or event.is_release:
            is_held_up = self.is_versus and self.is_waiting
            for side in self.sides:
                side.source.handle(
                    side.game, event, is_frozen=is_held_up or self.phase is not RoundPhase.PLAYING
                )

    def advance(self, milliseconds: int) -> None:
        milliseconds = min(milliseconds, LONGEST_FRAME_MS)
        self._phase_left_ms -= milliseconds
        if self.phase is RoundPhase.PLAYING:
            self._play(milliseconds)
        elif self.phase is RoundPhase.RESUMING and self._phase_left_ms <= 0:
            self.phase = RoundPhase.PLAYING
        elif self.has_ended:
            self.phase = RoundPhase.OVER if self._phase_left_ms <= 0 else RoundPhase.ENDING
            for side in self.sides:
                side.effects.advance(milliseconds, [], side.game)
        if self.phase is RoundPhase.SETTLING:
            self._settle()
        for side in self.sides:
            side.source.poll()
        if self.is_live and self.countdown != self._beat:
            self._beat = self.countdown
            self._play_sound("beat" if self._beat else "go")

    def pause(self) -> None:
        if self.is_live:
            self.phase = RoundPhase.PAUSED if self.can_pause else self.phase
            self.release_keys()

    def resume(self) -> None:
        has_begun = self.sides[0].game.time > 0
        self.phase = RoundPhase.RESUMING if has_begun else RoundPhase.PLAYING
        self._phase_left_ms = RESUME_COUNTDOWN_MS

    def release_keys(self) -> None:
        for side in self.sides:
            side.source.release_keys(side.game)

    def _play(self, milliseconds: int) -> None:
        if self.is_waiting:  # Let the countdown run, but stop it just before play starts.
            milliseconds = max(min(milliseconds, -self.sides[0].game.time - 1), 0)
        for side in self.sides:
            side.advance(milliseconds)
        if self.is_versus:
            for side, other in zip(self.sides, reversed(self.sides), strict=True):
                side.attack(other)
        if any(side.game.over or (self.is_versus and side.has_lost) for side in self.sides):
            self.phase = RoundPhase.SETTLING
            if not self.can_pause:  # so that no release comes after the last input that is sent
                self.release_keys()

    def _settle(self) -> None:
        settled = [side.source.settle(side.game) for side in self.sides]
        if all(settled):
            self.phase, self._phase_left_ms = RoundPhase.ENDING, self._delay_ms
            if self.is_versus and self.winner == 0:
                self._play_sound("win")


def _silence(_name: str) -> None:
    """The well of a bot or of a remote opponent makes no sound."""
