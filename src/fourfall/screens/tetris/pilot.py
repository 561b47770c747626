"""A bot that plays a well, tap by tap."""

from collections import deque
from copy import copy
from functools import partial

from fourfall._support.tasks import TaskSlot
from fourfall.screens.commands import Command, KeyHint, Place, stepped
from fourfall.screens.tetris import keymap
from fourfall.screens.tetris.bot import Mind, Plan
from fourfall.screens.tetris.sources import Source
from fourfall.tetris import Action, Game, Piece
from fourfall.tetris.moves.routes import route

SPEEDS: tuple[float, ...] = (1, 2, 4, 8, 16)  # pieces a second
HURRY_MS = 20  # when the piece will fall this soon, the moves that are left cannot wait


class Pilot(Source):
    """Plays against the clock, as a person does. The clock waits only for its first plan."""

    def __init__(self, mind: Mind, speed: float = SPEEDS[1]) -> None:
        self.speed, self._mind = speed, mind
        self._planning = TaskSlot[Plan]()
        self._taps: deque[Action] = deque()
        self._is_warm, self._earned_ms = False, 0.0
        self._pieces = 0  # how many had locked when it asked
        self._expected: Piece | None = None

    @property
    def is_ready(self) -> bool:
        return self._is_warm

    @property
    def plan(self) -> Plan | None:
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
        self.let_go(game)

    def close(self) -> None:
        self._mind.close()

    def step(self, game: Game, milliseconds: int) -> None:
        earned = self._earned_ms + milliseconds if game.time >= 0 else 0
        self._earned_ms = min(earned, 1000 / self.speed)
        if self._planning.task is None or game.pieces != self._pieces:
            self._ask(game)
        elif not self._planning.is_waiting:
            self._is_warm, self.failure = True, "" if self.plan else self._mind.error
            if self.plan and game.time >= 0:
                self._play(game, self.plan, milliseconds)

    def let_go(self, game: Game) -> None:
        self._planning.cancel()

    def _change_speed(self, steps: int) -> None:
        self.speed = stepped(SPEEDS, self.speed, steps)

    def _ask(self, game: Game) -> None:
        self.let_go(game)
        self._taps.clear()
        self._pieces, self._expected = game.pieces, game.piece
        if not game.over:
            self._planning.start(self._mind.ask(game))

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
        is_moving_soon = game.engine.quiet_ms <= max(milliseconds, HURRY_MS)
        return is_moving_soon and self._taps[0] is not Action.HARD_DROP

    def _stay_on_course(self, game: Game, plan: Plan) -> bool:
        """If gravity has moved the piece, find new taps. Returns whether there are any."""
        if game.piece != self._expected and self._taps[0] is not Action.HOLD:
            engine = game.engine
            taps = route(copy(engine.falling), plan.piece, plan.spin, engine.falls_at_once)
            self._taps = deque(taps or ())
        return bool(self._taps)
