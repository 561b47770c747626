"""The bot on a screen: how it is asked for a plan, and how it plays that plan in a well."""

import random
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from fourfall._support.tasks import Task, TaskSlot
from fourfall.arena.process import ForfeitError, runnable
from fourfall.arena.tbp import ExternalBot
from fourfall.screens.commands import Command, KeyHint, Place, stepped
from fourfall.screens.tetris_well import keymap
from fourfall.screens.tetris_well.sources import InputSource
from fourfall.screens.worker import JobContext, Worker
from fourfall.tetris import Action, Bot, Game, Piece, Placement, Spin
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.levels import Strength
from fourfall.tetris.bot.perfect import clearing_moves
from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.moves.routes import route

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

LANE = "tetris"
SUGGESTIONS = 3
CANNOT_THINK = "could not think"
FAULTLESS = Strength(pieces_per_second=2, effort=Effort(), slips=0)
EXTERNAL_MOVE_SECONDS = 30  # for an outside bot's move; its game goes on while it thinks
SPEEDS: tuple[float, ...] = (1, 2, 4, 8, 16)  # pieces a second
HURRY_MS = 20  # when the piece will fall this soon, the moves that are left cannot wait


class BotPlan(NamedTuple):
    """A placement with its taps. Finding the taps is slow, so the worker does that too."""

    taps: list[Action]
    piece: Piece
    spin: Spin
    perfect_in: int = 0  # if a suggestion begins a perfect clear, the pieces that this takes

    @classmethod
    def of(cls, placement: Placement, perfect_in: int = 0) -> "BotPlan":
        return cls(list(placement.taps), placement.piece, placement.spin, perfect_in)


class BotBackend(Protocol):
    """Whatever makes a bot's plans. `error` says why one failed, as in "sent no answer"."""

    error: str

    def ask(self, game: Game) -> Task[BotPlan]: ...
    def close(self) -> None: ...


@cache
def planner() -> "BeamPlanner":
    """The shared planner. It is not thread-safe, so every job that uses it runs in `LANE`."""
    return Bot().planner


@dataclass(frozen=True, eq=False)
class PlanJob:
    situation: VisibleState
    strength: Strength = FAULTLESS
    luck: float = 0
    lane = LANE

    def run(self, context: JobContext) -> BotPlan:
        return BotPlan.of(self.strength.choose(self.situation, planner(), random.Random(self.luck)))


@dataclass(frozen=True, eq=False)
class SuggestJob:
    situation: VisibleState
    lane = LANE

    def run(self, context: JobContext) -> list[BotPlan]:
        distinct: dict[object, Placement] = {}  # a hold can bring the same piece again
        for placement, _ in ranking(self.situation, planner(), Effort()):
            distinct.setdefault(placement.piece.cells, placement)
        best = list(distinct.values())[:SUGGESTIONS]
        clearing = clearing_moves(planner().finder, self.situation, best, Effort())
        return [BotPlan.of(placement, clearing.get(placement, 0)) for placement in best]


class BuiltInBot:
    """fourfall's own bot, which thinks in the worker process."""

    error = CANNOT_THINK

    def __init__(
        self, worker: Worker, strength: Strength = FAULTLESS, seed: int | None = None
    ) -> None:
        self._worker, self._strength, self._chance = worker, strength, random.Random(seed)

    def ask(self, game: Game) -> Task[BotPlan]:
        return self._worker.submit(
            PlanJob(VisibleState.of(game), self._strength, self._chance.random())
        )

    def close(self) -> None:
        """There is nothing to close, as the profile owns the worker."""


class PlacementHint:
    """Where the bot would put the falling piece. The hint ends when that piece locks."""

    def __init__(self, worker: Worker, slot: TaskSlot[BotPlan]) -> None:
        self._worker, self._slot = worker, slot
        self._turn = 0, False

    @property
    def plan(self) -> BotPlan | None:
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


class ExternalBotBackend:
    """An outside bot. A thread waits for its answers, so that no frame does."""

    def __init__(self, command: str, on_name: Callable[[str], None]) -> None:
        self._bot = ExternalBot(runnable(command), bank=EXTERNAL_MOVE_SECONDS, is_quiet=True)
        self.name, self.error, self._on_name = self._bot.name, CANNOT_THINK, on_name
        self._thread = ThreadPoolExecutor(1)

    def ask(self, game: Game) -> Task[BotPlan]:
        return Task.of(self._thread.submit(self._plan, game.copy()))

    def close(self) -> None:
        self._bot.interrupt()
        self._thread.submit(self._bot.close)
        self._thread.shutdown(wait=False)

    def _plan(self, game: Game) -> BotPlan:
        try:
            self._bot.new_game()
            self._on_name(self._bot.name)
            self._bot.think(game)
            return BotPlan.of(self._bot.choose(game))
        except (ForfeitError, OSError) as fault:
            self.error = (
                str(fault) if isinstance(fault, ForfeitError) else f"did not start: {fault}"
            )
            self._bot.close()
            raise


class BotInput(InputSource):
    """A bot that plays a well tap by tap, in real time. The clock waits only for its first plan."""

    def __init__(self, backend: BotBackend, speed: float = SPEEDS[1]) -> None:
        self.speed, self._backend = speed, backend
        self._planning = TaskSlot[BotPlan]()
        self._taps: deque[Action] = deque()
        self._is_warm, self._earned_ms = False, 0.0
        self._pieces = 0  # how many had locked when it asked
        self._expected: Piece | None = None

    @property
    def is_ready(self) -> bool:
        return self._is_warm

    @property
    def plan(self) -> BotPlan | None:
        return self._planning.answer

    @property
    def speed_hint(self) -> KeyHint:
        return KeyHint([keymap.SLOWER[0], keymap.FASTER[0]], f"{self.speed:g} a second")

    def speed_commands(self) -> list[Command]:
        return [
            Command("Slower", partial(self._change_speed, -1), keymap.SLOWER, place=Place.KEY),
            Command("Faster", partial(self._change_speed, 1), keymap.FASTER, place=Place.KEY),
        ]

    def begin(self, game: Game, other: Game) -> None:
        self._is_warm, self.failure = False, ""
        self.release_keys(game)

    def close(self) -> None:
        self._backend.close()

    def step(self, game: Game, milliseconds: int) -> None:
        earned = self._earned_ms + milliseconds if game.time >= 0 else 0
        self._earned_ms = min(earned, 1000 / self.speed)
        if self._planning.task is None or game.pieces != self._pieces:
            self._ask(game)
        elif not self._planning.is_waiting:
            self._is_warm, self.failure = True, "" if self.plan else self._backend.error
            if self.plan and game.time >= 0:
                self._play(game, self.plan, milliseconds)

    def release_keys(self, game: Game) -> None:
        self._planning.cancel()

    def _change_speed(self, steps: int) -> None:
        self.speed = stepped(SPEEDS, self.speed, steps)

    def _ask(self, game: Game) -> None:
        self.release_keys(game)
        self._taps.clear()
        self._pieces, self._expected = game.pieces, game.piece
        if not game.over:
            self._planning.start(self._backend.ask(game))

    def _play(self, game: Game, plan: BotPlan, milliseconds: int) -> None:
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
        is_moving_soon = game.engine.quiet_ms <= max(milliseconds, HURRY_MS)
        return is_moving_soon and self._taps[0] is not Action.HARD_DROP

    def _stay_on_course(self, game: Game, plan: BotPlan) -> bool:
        """If gravity has moved the piece, find new taps. Returns whether there are any."""
        if game.piece != self._expected and self._taps[0] is not Action.HOLD:
            engine = game.engine
            taps = route(copy(engine.falling), plan.piece, plan.spin, engine.falls_at_once)
            self._taps = deque(taps or ())
        return bool(self._taps)
