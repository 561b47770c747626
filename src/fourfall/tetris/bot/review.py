"""The bot goes through a replay, and finds the placements that cost most."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fourfall.tetris.bot.perfect import clearing_moves
from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.bot.weights import ALONE, DIGGING, FITTED, RACING
from fourfall.tetris.game.engine import GameEngine, PieceTurn, dig_rows_left
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.game.replay import Playback, Replay
from fourfall.tetris.rules.garbage import total
from fourfall.tetris.rules.modes import MODES, Ranking
from fourfall.tetris.rules.stack import EMPTY

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

# A misplacement must look bad in a deep search and in a shallow one. A person cannot be blamed
# for a cost that shows only six pieces later.
EFFORTS = Effort(10_000), Effort(3_000, depth=2)
# Less than this is a matter of taste: one hole costs more.
LEAST_COST = 200
LONGEST_BUILD = 50  # pieces, which is 20 lines. What came earlier is no part of a perfect clear.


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
    built = _builders_of_perfect_clears(turns)
    for index, turn in enumerate(turns):
        yield (index + 1) / len(turns), None if index in built else _judged(engine, turn, planner)


def _builders_of_perfect_clears(turns: Sequence[PieceTurn]) -> set[int]:
    """The indexes of the turns that led to a perfect clear, since the well was last empty."""
    built: set[int] = set()
    first = 0
    for index, turn in enumerate(turns):
        if not turn.before.stack.rows:
            first = index
        if _empties_the_well(turn):
            built.update(range(max(first, index + 1 - LONGEST_BUILD), index + 1))
    return built


def _empties_the_well(turn: PieceTurn) -> bool:
    stack, cells = turn.before.stack, turn.piece.cells
    blocks = len(cells) + sum(len(row) - row.count(EMPTY) for row in stack.rows)
    return blocks == stack.well.columns * max(len(stack.rows), *(y + 1 for _, y in cells))


def _judged(engine: GameEngine, turn: PieceTurn, planner: "BeamPlanner") -> Misplacement | None:
    layout, before = PracticePosition.between_pieces(engine, turn.before), turn.before
    if (game := layout.start(seed=0)).over:
        return None
    situation = VisibleState.of(game)._replace(
        combo=before.chains.clears,
        is_back_to_back=before.chains.difficult > 0,
        pending=total(before.waiting),
        to_dig=dig_rows_left(before) if engine.mode.digs else 0,
    )
    placements, weights = game.placements(), _weights_for(engine)

    def values(among: list[Placement], effort: Effort) -> list[int]:
        return planner.values(situation, among, effort, weights=weights)

    same = [each for each in placements if each.piece.cells == turn.piece.cells]
    clearing = list(clearing_moves(planner.finder, situation, placements, Effort()))
    choices = clearing or placements
    ranked = zip(values(choices, EFFORTS[0]), choices, strict=True)
    _, better = max(ranked, key=lambda pair: pair[0])
    if not same or any(each in same for each in (better, *clearing)):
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
    if engine.mode.digs:
        return DIGGING
    return RACING if engine.mode.ranking is Ranking.TIME else ALONE
