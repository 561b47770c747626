"""How fast and how well the bot plays at each level."""

import random
from typing import TYPE_CHECKING, NamedTuple

from fourfall._support.levels import Level
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.game.placement import Placement

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import BeamPlanner

SLIP_AMONG = 5  # a slip is one of this many of the best placements


class Strength(NamedTuple):
    pieces_per_second: float
    effort: Effort
    slips: float  # the share of its pieces that it places carelessly

    def choose(
        self, situation: VisibleState, planner: "BeamPlanner", chance: random.Random
    ) -> Placement:
        ranked = ranking(situation, planner, self.effort)
        choices = min(SLIP_AMONG, len(ranked)) if chance.random() < self.slips else 1
        return ranked[int(chance.random() * choices)][0]


STRENGTHS = {
    Level.BEGINNER: Strength(0.4, Effort(depth=1, is_plain=True), slips=0.65),
    Level.NOVICE: Strength(0.6, Effort(depth=1, is_plain=True), slips=0.3),
    Level.CASUAL: Strength(1, Effort(1_000, depth=2), slips=0.1),
    Level.STRONG: Strength(1.75, Effort(3_000, depth=3), slips=0.03),
    Level.EXPERT: Strength(2.75, Effort(20_000), slips=0),
    Level.BEST: Strength(4, Effort(200_000), slips=0),
}
