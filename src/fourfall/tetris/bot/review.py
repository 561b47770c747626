"""The bot goes through a replay, and finds the placements that cost most."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.bot.weights import ALONE, FITTED, RACING
from fourfall.tetris.game.engine import GameEngine, PieceTurn
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.game.replay import Playback, Replay
from fourfall.tetris.rules.garbage import total
from fourfall.tetris.rules.modes import MODES, Ranking

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

# A misplacement must look bad in a deep search and in a shallow one. A person cannot be blamed
# for a cost that shows only six pieces later.
EFFORTS = Effort(10_000), Effort(3_000, depth=2)
# Less than this is a matter of taste: one hole costs more.
LEAST_COST = 200


class Misplacement(NamedTuple):
    """`number` counts the pieces from 1. `cost` is in the units of the bot's values."""

    number: int
    layout: PracticePosition
    played: Placement
    better: Placement
    cost: int


def misplacements_in(
    replay: Replay, planner: "BeamPlanner"
) -> Iterator[tuple[float, Misplacement | None]]:
    """For each piece: the share of the game that is done, and its misplacement, if any."""
    playback = Playback(replay)
    engine = playback.game.engine
    turns: list[PieceTurn] = []
    engine.turns = turns
    for _ in playback.to_the_end():
        pass
    for number, turn in enumerate(turns, start=1):
        yield number / len(turns), _judged(engine, turn, planner)


def _judged(engine: GameEngine, turn: PieceTurn, planner: "BeamPlanner") -> Misplacement | None:
    layout, before = PracticePosition.between_pieces(engine, turn.before), turn.before
    if (game := layout.start(seed=0)).over:
        return None
    situation = VisibleState.of(game)._replace(
        combo=before.chains.clears,
        is_back_to_back=before.chains.difficult > 0,
        pending=total(before.waiting),
    )
    placements, weights = game.placements(), _weights_for(engine)

    def values(among: list[Placement], effort: Effort) -> list[int]:
        return planner.values(situation, among, effort, weights=weights)

    same = [each for each in placements if each.piece.cells == turn.piece.cells]
    ranked = zip(values(placements, EFFORTS[0]), placements, strict=True)
    _, better = max(ranked, key=lambda pair: pair[0])
    if not same or better in same:
        return None
    # A joint search follows only the best placement to the end, so each is searched alone.
    cost = min(values([better], effort)[0] - max(values(same, effort)) for effort in EFFORTS)
    return (
        Misplacement(before.pieces + 1, layout, same[0], better, cost)
        if cost >= LEAST_COST
        else None
    )


def _weights_for(engine: GameEngine) -> Mapping[str, int]:
    if MODES[engine.setup.mode].has_opponent:
        return FITTED
    return RACING if engine.mode.ranking is Ranking.TIME else ALONE
