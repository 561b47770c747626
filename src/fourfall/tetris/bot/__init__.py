"""A bot that sees what a player sees, and ranks the placements."""

from collections.abc import Callable
from numbers import Real
from time import perf_counter
from typing import TYPE_CHECKING

from fourfall._support.checks import quoted, whole_number
from fourfall.tetris.bot.perfect import clearing_moves
from fourfall.tetris.bot.visible_state import UNLIMITED, USUAL_NODES, Effort, VisibleState
from fourfall.tetris.game.game import Game
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.rules.inputs import Action
from fourfall.tetris.rules.scoring import Spin
from fourfall.tetris.rules.stack import EMPTY

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

LONGEST_SECONDS = 3_600
DIGGING_NODES = 60_000  # a dig gains more from a wide search than other play does
PERFECT_CLEAR = 100_000  # added to the value of a move that begins one; no board is worth as much


class Bot:
    """For each move it takes about `seconds`, or weighs about so many `nodes`.

    Without `seconds`, it gives the same answers on any machine. Its first move compiles its
    search, or loads it from disk, which does not count as time.
    """

    def __init__(self, *, seconds: float | None = None, nodes: int | None = None) -> None:
        seconds = None if seconds is None else checked_seconds("seconds", seconds)
        self._has_usual_effort = nodes is None and seconds is None
        if nodes is None:
            nodes = USUAL_NODES if seconds is None else UNLIMITED
        self._effort = Effort(whole_number("nodes", nodes, 0, UNLIMITED), seconds)
        self._planner: BeamPlanner | None = None

    def __getstate__(self) -> dict[str, object]:
        """A copy gets working memory of its own."""
        return vars(self) | {"_planner": None}

    @property
    def planner(self) -> "BeamPlanner":
        return self.load_planner()

    def load_planner(self, on_compile: Callable[[], None] = lambda: None) -> "BeamPlanner":
        """Load the search now. `on_compile` is called first if it is not in the disk cache."""
        if self._planner is None:
            from fourfall.tetris.bot.planner import BeamPlanner

            self._planner = BeamPlanner(on_compile)
        return self._planner

    def rank(self, game: Game) -> list[tuple[Placement, int]]:
        """Every placement with its value, the best first. Only the differences mean anything."""
        if not isinstance(game, Game):
            raise ValueError(f"the bot plans for a Game, not {quoted(game)}")
        if game.over:
            return []
        is_wider = game.engine.mode.digs and self._has_usual_effort
        effort = Effort(DIGGING_NODES) if is_wider else self._effort
        return ranking(VisibleState.of(game), self.planner, effort)

    def plan(self, game: Game) -> list[Action]:
        """Taps that, made in one instant, bring the falling piece to rest and lock it."""
        return [tap for best, _ in self.rank(game)[:1] for tap in best.taps]


def checked_seconds(name: str, seconds: float) -> float:
    if not (isinstance(seconds, Real) and 0 <= seconds <= LONGEST_SECONDS):
        raise ValueError(f"{name} must be from 0 to {LONGEST_SECONDS}, not {quoted(seconds)}")
    return seconds


def ranking(
    situation: VisibleState, planner: "BeamPlanner", effort: Effort
) -> list[tuple[Placement, int]]:
    started, placements = perf_counter(), situation.start.placements()
    if effort.is_plain:
        placements = [each for each in placements if _is_straight_drop(each)] or placements
    clearing = clearing_moves(planner.finder, situation, placements, effort)
    values = planner.values(situation, placements, effort, started)
    if clearing:
        values = [
            value + PERFECT_CLEAR * (each in clearing)
            for each, value in zip(placements, values, strict=True)
        ]
    return sorted(zip(placements, values, strict=True), key=lambda pair: -pair[1])


def _is_straight_drop(placement: Placement) -> bool:
    """Whether it is no spin, and has no block above it."""
    rows = placement.start.falling.stack.rows
    is_covered = any(row[x] != EMPTY for x, y in placement.piece.cells for row in rows[y:])
    return placement.spin is Spin.NONE and not is_covered
