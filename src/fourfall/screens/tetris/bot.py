"""What the bot is asked on a screen. It thinks in the worker process."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from fourfall._support.tasks import Task
from fourfall.screens.worker import JobContext, Worker
from fourfall.tetris import Action, Bot, Game, Piece, Placement, Spin
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.levels import Level
from fourfall.tetris.bot.visible_state import Effort, VisibleState

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

LANE = "tetris"
SUGGESTIONS = 3
FAULTLESS = Level(pieces_per_second=2, effort=Effort(), slips=0)


class Plan(NamedTuple):
    """A placement with its taps, which are slow enough to leave to the worker."""

    taps: list[Action]
    piece: Piece
    spin: Spin

    @classmethod
    def of(cls, placement: Placement) -> "Plan":
        return cls(list(placement.taps), placement.piece, placement.spin)


class Thought(Protocol):
    """A plan that is being made. If it is done and has no answer, the thinking failed."""

    @property
    def answer(self) -> Plan | None: ...
    @property
    def is_done(self) -> bool: ...
    @property
    def cancel(self) -> Callable[[], object]: ...


class Mind(Protocol):
    """Whatever makes a bot's plans. `excuse` says why one failed, as in "sent no answer"."""

    excuse: str

    def ask(self, game: Game) -> Thought: ...
    def close(self) -> None: ...


@cache
def planner() -> "BeamPlanner":
    """Only jobs of the one `LANE` may use it."""
    return Bot().planner


@dataclass(frozen=True, eq=False)
class PlanJob:
    situation: VisibleState
    level: Level = FAULTLESS
    luck: float = 0
    lane = LANE

    def run(self, channel: JobContext) -> Plan:
        ranked = ranking(self.situation, planner(), self.level.effort)
        return Plan.of(self.level.pick(ranked, random.Random(self.luck)))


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
    excuse = "could not think"

    def __init__(self, worker: Worker, level: Level = FAULTLESS, seed: int | None = None) -> None:
        self._worker, self._level, self._chance = worker, level, random.Random(seed)

    def ask(self, game: Game) -> Thought:
        return self._worker.submit(
            PlanJob(VisibleState.of(game), self._level, self._chance.random())
        )

    def close(self) -> None:
        """The worker belongs to the profile."""


class Hint:
    """Where the bot would put the piece. It ends when that locks."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._task: Task[Plan] | None = None
        self._turn = 0, False

    @property
    def plan(self) -> Plan | None:
        return self._task.answer if self._task else None

    @property
    def is_waiting(self) -> bool:
        return self._task is not None and not self._task.is_done

    def ask(self, game: Game) -> None:
        self.forget()
        self._task = self._worker.submit(PlanJob(VisibleState.of(game)))
        self._turn = game.pieces, game.can_hold

    def follow(self, game: Game) -> None:
        """After a hold, the hint is for the piece that came in."""
        if self._task and self._turn != (game.pieces, game.can_hold):
            has_held = self._turn == (game.pieces, True) and not game.over
            self.ask(game) if has_held else self.forget()

    def forget(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
