"""What the bot is asked on a screen. It thinks in the worker process."""

import random
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from fourfall._support.tasks import Task, TaskSlot
from fourfall.screens.worker import JobContext, Worker
from fourfall.tetris import Action, Bot, Game, Piece, Placement, Spin
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.levels import Strength
from fourfall.tetris.bot.visible_state import Effort, VisibleState

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

LANE = "tetris"
SUGGESTIONS = 3
CANNOT_THINK = "could not think"
FAULTLESS = Strength(pieces_per_second=2, effort=Effort(), slips=0)


class Plan(NamedTuple):
    """A placement with its taps, which are slow enough to leave to the worker."""

    taps: list[Action]
    piece: Piece
    spin: Spin

    @classmethod
    def of(cls, placement: Placement) -> "Plan":
        return cls(list(placement.taps), placement.piece, placement.spin)


class Mind(Protocol):
    """Whatever makes a bot's plans. `error` says why one failed, as in "sent no answer"."""

    error: str

    def ask(self, game: Game) -> Task[Plan]: ...
    def close(self) -> None: ...


@cache
def planner() -> "BeamPlanner":
    """Only jobs of the one `LANE` may use it."""
    return Bot().planner


@dataclass(frozen=True, eq=False)
class PlanJob:
    situation: VisibleState
    strength: Strength = FAULTLESS
    luck: float = 0
    lane = LANE

    def run(self, channel: JobContext) -> Plan:
        ranked = ranking(self.situation, planner(), self.strength.effort)
        return Plan.of(self.strength.pick(ranked, random.Random(self.luck)))


@dataclass(frozen=True, eq=False)
class SuggestJob:
    situation: VisibleState
    lane = LANE

    def run(self, channel: JobContext) -> list[Plan]:
        distinct: dict[object, Placement] = {}  # a hold can bring the same piece again
        for placement, _ in ranking(self.situation, planner(), Effort()):
            distinct.setdefault(placement.piece.cells, placement)
        return [Plan.of(placement) for placement in list(distinct.values())[:SUGGESTIONS]]


class OurBot:
    error = CANNOT_THINK

    def __init__(
        self, worker: Worker, strength: Strength = FAULTLESS, seed: int | None = None
    ) -> None:
        self._worker, self._strength, self._chance = worker, strength, random.Random(seed)

    def ask(self, game: Game) -> Task[Plan]:
        return self._worker.submit(
            PlanJob(VisibleState.of(game), self._strength, self._chance.random())
        )

    def close(self) -> None:
        """The worker belongs to the profile."""


class Hint:
    """Where the bot would put the piece. It ends when that locks."""

    def __init__(self, worker: Worker, slot: TaskSlot[Plan]) -> None:
        self._worker, self._slot = worker, slot
        self._turn = 0, False

    @property
    def plan(self) -> Plan | None:
        return self._slot.answer

    @property
    def is_waiting(self) -> bool:
        return self._slot.is_waiting

    def ask(self, game: Game) -> None:
        self._slot.start(self._worker.submit(PlanJob(VisibleState.of(game))))
        self._turn = game.pieces, game.can_hold

    def follow(self, game: Game) -> None:
        """After a hold, the hint is for the piece that came in."""
        if self._slot.task and self._turn != (game.pieces, game.can_hold):
            has_held = self._turn == (game.pieces, True) and not game.over
            self.ask(game) if has_held else self.forget()

    def forget(self) -> None:
        self._slot.cancel()
