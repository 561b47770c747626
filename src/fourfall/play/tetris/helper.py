"""The bot in a front end: a hint, or a pilot. It thinks in the worker process."""

from collections import deque
from dataclasses import dataclass
from functools import cache

from fourfall.connect4.budget import Stop
from fourfall.play.profile import Profile
from fourfall.play.tetris.controls import stepped
from fourfall.play.worker import Report, WorkerError
from fourfall.tetris import Action, Bot, Game, Piece
from fourfall.tetris.bot import Plan, Situation, plan_for, planner_of
from fourfall.tetris.game import engine_of

SPEEDS = (1, 2, 4, 8, 16)  # pieces a second
PATIENCE_MS = 300  # only starting and compiling take longer


@cache
def _bot() -> Bot:
    return Bot()


@dataclass(frozen=True, eq=False)
class Think:
    situation: Situation

    def run(self, stop: Stop, report: Report) -> Plan:
        return plan_for(self.situation, planner_of(_bot()))


class Helper:
    """A plan is for one piece. It is dropped when that locks, or when the player takes over."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.is_piloting, self.speed = False, SPEEDS[1]
        self._turn: tuple[int, bool] | None = None
        self.forget()

    def forget(self) -> None:
        self._job: Think | None = None
        self._plan: Plan | None = None
        self._taps: deque[Action] = deque()
        self._earned_ms, self._waited_ms = 0.0, 0

    @property
    def target(self) -> Piece | None:
        return self._plan.piece if self._plan else None

    @property
    def advice(self) -> str:
        if self._waited_ms > PATIENCE_MS:
            return "Warming up the bot…"
        return (
            "Hold first"
            if self._taps and self._taps[0] is Action.HOLD and not self.is_piloting
            else ""
        )

    def ask(self, game: Game) -> None:
        self.forget()
        self._job, self._turn = Think(Situation.of(game)), (game.pieces, game.can_hold)

    def change_speed(self, steps: int) -> None:
        self.speed = stepped(SPEEDS, self.speed, steps)

    def step(self, game: Game, milliseconds: int) -> int:
        """Returns how much time the game may have. It waits for a hint, and for the pilot."""
        if game.over or game.time < 0:
            return milliseconds
        if self.is_piloting and not self._job:
            self.ask(game)
        elif self._job and not self.is_piloting and self._turn != (game.pieces, game.can_hold):
            self.ask(game) if self._turn == (game.pieces, True) else self.forget()
        self._collect()
        is_waiting = self._job is not None and self._plan is None
        self._waited_ms = self._waited_ms + milliseconds if is_waiting else 0
        if not self.is_piloting:
            return 0 if is_waiting else milliseconds
        self._tap(game, milliseconds)
        return min(milliseconds, engine_of(game).quiet_ms)

    def _collect(self) -> None:
        try:
            answers = self._profile.worker.poll(None if self._plan else self._job)
        except WorkerError as error:
            self._profile.notices.append(str(error))
            self.is_piloting = False
            self.forget()
            return
        for answer in answers:
            if isinstance(answer.value, Plan):
                self._plan, self._taps = answer.value, deque(answer.value.taps)

    def _tap(self, game: Game, milliseconds: int) -> None:
        piece_ms = 1000 / self.speed
        self._earned_ms = min(self._earned_ms + milliseconds, piece_ms)
        while self._plan and self._earned_ms >= (tap_ms := piece_ms / len(self._plan.taps)):
            self._earned_ms -= tap_ms
            game.tap(self._taps.popleft())
            if not self._taps:
                self.forget()
