"""One or two wells on one clock, from the countdown to the results."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from fourfall.screens.inputs import Input
from fourfall.screens.tetris.effects import Effects
from fourfall.screens.tetris.sources import Keys, Source
from fourfall.tetris import Ending, Game

BEAT_MS = 500
RESUME_COUNTDOWN_MS = 2 * BEAT_MS
MOMENT_MS = 700  # for the ending to show on the well
# Longer than that, so that a last frantic key does not press a button.
RESULTS_DELAY_MS, VERSUS_DELAY_MS = 1_000, 2_200
LONGEST_FRAME_MS = 250  # after a longer hitch, the game does not race to catch up


class Phase(Enum):
    PLAYING = auto()  # a new game's own countdown included, in which held keys charge
    PAUSED = auto()
    RESUMING = auto()
    SETTLING = auto()  # a well has stopped, and the other's last inputs are on their way
    ENDING = auto()
    OVER = auto()


class Moment(NamedTuple):
    """How a well's game has ended, and the share of the show that has been seen."""

    is_win: bool
    share: float


class Side:
    def __init__(self, game: Game, source: Source, play_sound: Callable[[str], None]) -> None:
        self.game, self.source, self.effects = game, source, Effects(play_sound, game)
        self._delivered = 0

    def advance(self, milliseconds: int) -> None:
        self.effects.advance(milliseconds, self.source.advance(self.game, milliseconds), self.game)

    def attack(self, other: "Side") -> None:
        """Deliver the rows that this well has sent since the last time."""
        before, self._delivered = self._delivered, self.game.engine.snapshot.sent
        if self._delivered > before:
            other.source.receive(other.game, self._delivered - before)

    def hand_over(self, source: Source) -> None:
        self.source.let_go(self.game)
        self.source = source

    @property
    def has_lost(self) -> bool:
        return bool(self.source.failure) or self.game.ending not in (
            None,
            Ending.GOAL,
            Ending.TIME_UP,
        )

    @property
    def endurance(self) -> tuple[bool, bool, int]:
        """It orders two sides: a forfeit is worst, and then the earlier top-out."""
        return not self.source.failure, not self.game.over, self.game.time * self.game.over


class Round:
    """It ends as soon as any of its games does."""

    def __init__(
        self, wells: Sequence[tuple[Game, Source]], play_sound: Callable[[str], None]
    ) -> None:
        self.sides = [
            Side(game, source, play_sound if not index or isinstance(source, Keys) else _silence)
            for index, (game, source) in enumerate(wells)
        ]
        self.phase = Phase.PLAYING
        self._play_sound = play_sound
        self._phase_left_ms = self._beat = 0
        self._delay_ms = VERSUS_DELAY_MS if self.is_versus else RESULTS_DELAY_MS

    @property
    def is_versus(self) -> bool:
        return len(self.sides) > 1

    @property
    def is_live(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.RESUMING)

    @property
    def has_ended(self) -> bool:
        return self.phase in (Phase.ENDING, Phase.OVER)

    @property
    def is_waiting(self) -> bool:
        return (
            not self.has_ended
            and self.phase is not Phase.PAUSED
            and not all(side.source.is_ready for side in self.sides)
        )

    @property
    def delay(self) -> str:
        """Why the clock waits."""
        return next((side.source.delay for side in self.sides if not side.source.is_ready), "")

    @property
    def can_pause(self) -> bool:
        return all(side.source.can_pause for side in self.sides)

    @property
    def countdown(self) -> int:
        """The number to show before play starts or goes on, and then 0."""
        left = self._phase_left_ms if self.phase is Phase.RESUMING else -self.sides[0].game.time
        return -(-max(left, 0) // BEAT_MS) if self.is_live else 0

    @property
    def winner(self) -> int | None:
        """The side that stayed up, or fell later. None in a dead heat."""
        lasted = [side.endurance for side in self.sides]
        if self.is_versus:
            return None if min(lasted) == max(lasted) else lasted.index(max(lasted))
        return None if self.sides[0].has_lost else 0

    def moment(self, side: int) -> Moment | None:
        if not self.has_ended:
            return None
        share = (self._delay_ms - self._phase_left_ms) / MOMENT_MS
        return Moment(self.winner == side, min(share, 1))

    def handle(self, event: Input) -> None:
        if self.is_live or event.is_release:
            is_held_up = self.is_versus and self.is_waiting
            for side in self.sides:
                side.source.handle(
                    side.game, event, is_frozen=is_held_up or self.phase is not Phase.PLAYING
                )

    def advance(self, milliseconds: int) -> None:
        milliseconds = min(milliseconds, LONGEST_FRAME_MS)
        self._phase_left_ms -= milliseconds
        if self.phase is Phase.PLAYING:
            self._play(milliseconds)
        elif self.phase is Phase.RESUMING and self._phase_left_ms <= 0:
            self.phase = Phase.PLAYING
        elif self.has_ended:
            self.phase = Phase.OVER if self._phase_left_ms <= 0 else Phase.ENDING
            for side in self.sides:
                side.effects.advance(milliseconds, [], side.game)
        if self.phase is Phase.SETTLING:
            self._settle()
        for side in self.sides:
            side.source.attend()
        if self.is_live and self.countdown != self._beat:
            self._beat = self.countdown
            self._play_sound("beat" if self._beat else "go")

    def pause(self) -> None:
        if self.is_live:
            self.phase = Phase.PAUSED if self.can_pause else self.phase
            self.let_go()

    def resume(self) -> None:
        has_begun = self.sides[0].game.time > 0
        self.phase = Phase.RESUMING if has_begun else Phase.PLAYING
        self._phase_left_ms = RESUME_COUNTDOWN_MS

    def let_go(self) -> None:
        for side in self.sides:
            side.source.let_go(side.game)

    def _play(self, milliseconds: int) -> None:
        if self.is_waiting:  # The countdown runs, but for its last instant.
            milliseconds = max(min(milliseconds, -self.sides[0].game.time - 1), 0)
        for side in self.sides:
            side.advance(milliseconds)
        if self.is_versus:
            for side, other in zip(self.sides, reversed(self.sides), strict=True):
                side.attack(other)
        if any(side.game.over or (self.is_versus and side.has_lost) for side in self.sides):
            self.phase = Phase.SETTLING
            if not self.can_pause:  # so that no release comes after the last input that is sent
                self.let_go()

    def _settle(self) -> None:
        settled = [side.source.settle(side.game) for side in self.sides]
        if all(settled):
            self.phase, self._phase_left_ms = Phase.ENDING, self._delay_ms
            if self.is_versus and self.winner == 0:
                self._play_sound("win")


def _silence(_name: str) -> None:
    """An opponent who is not in the room makes no sound."""
