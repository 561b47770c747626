"""The bot on a screen: it gives hints, or plays a well. It thinks in the worker process."""

from collections import deque
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from fourfall.play.jobs import Channel
from fourfall.play.tetris.sources import Source
from fourfall.play.worker import Task, Worker
from fourfall.tetris import Action, Bot, Game, Piece, Spin
from fourfall.tetris.bot import planner_of, ranking
from fourfall.tetris.bot.situation import Effort, Situation
from fourfall.tetris.game import engine_of
from fourfall.tetris.routes import route

SPEEDS = (1, 2, 4, 8, 16)  # pieces a second
HURRY_MS = 20  # when the piece will fall this soon, the moves that are left cannot wait


class Plan(NamedTuple):
    """A placement with its taps, which are slow enough to leave to the worker."""

    taps: list[Action]
    piece: Piece
    spin: Spin


@cache
def _bot() -> Bot:
    return Bot()


@dataclass(frozen=True, eq=False)
class PlanJob:
    situation: Situation
    lane = "tetris"

    def run(self, channel: Channel) -> Plan:
        (best, _), *_ = ranking(self.situation, planner_of(_bot()), Effort())
        return Plan(list(best.taps), best.piece, best.spin)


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
        self._task = self._worker.submit(PlanJob(Situation.of(game)))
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


class Pilot(Source):
    """Plays against the clock, as a person does. The clock waits only for its first plan."""

    def __init__(self, worker: Worker, speed: int = SPEEDS[1]) -> None:
        self.speed, self.has_failed = speed, False
        self._worker = worker
        self._task: Task[Plan] | None = None
        self._taps: deque[Action] = deque()
        self._is_warm, self._earned_ms = False, 0.0
        self._pieces = 0  # how many had locked when it asked
        self._expected: Piece | None = None

    @property
    def is_ready(self) -> bool:
        return self._is_warm

    @property
    def plan(self) -> Plan | None:
        return self._task.answer if self._task else None

    def step(self, game: Game, milliseconds: int) -> None:
        self._earned_ms = min(self._earned_ms + milliseconds, 1000 / self.speed)
        if self._task is None or game.pieces != self._pieces:
            self._ask(game)
        elif self._task.is_done:
            self._is_warm, self.has_failed = True, self.plan is None
            if self.plan and game.time >= 0:
                self._play(game, self.plan, milliseconds)

    def let_go(self, game: Game) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def _ask(self, game: Game) -> None:
        self.let_go(game)
        self._taps.clear()
        self._pieces, self._expected = game.pieces, game.piece
        if not game.over:
            self._task = self._worker.submit(PlanJob(Situation.of(game)))

    def _play(self, game: Game, plan: Plan, milliseconds: int) -> None:
        self._taps = self._taps or deque(plan.taps)
        tap_ms = 1000 / self.speed / len(plan.taps)
        while self._earned_ms >= tap_ms or self._must_hurry(game, milliseconds):
            if self._stay_on_course(game, plan):
                self._earned_ms -= tap_ms
                game.tap(self._taps.popleft())
                self._expected = game.piece
            if not self._taps or game.pieces != self._pieces:
                self._ask(game)
                return

    def _must_hurry(self, game: Game, milliseconds: int) -> bool:
        is_moving_soon = engine_of(game).quiet_ms <= max(milliseconds, HURRY_MS)
        return is_moving_soon and self._taps[0] is not Action.HARD_DROP

    def _stay_on_course(self, game: Game, plan: Plan) -> bool:
        """If gravity has moved the piece, find new taps. Returns whether there are any."""
        if game.piece != self._expected and self._taps[0] is not Action.HOLD:
            engine = engine_of(game)
            taps = route(copy(engine.falling), plan.piece, plan.spin, engine.falls_at_once)
            self._taps = deque(taps or ())
        return bool(self._taps)
