"""How fast and how well the bot plays at each level."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from fourfall._support.levels import Level
from fourfall.tetris.bot.visible_state import Effort
from fourfall.tetris.game.placement import Placement

SLIP_AMONG = 5  # a slip is one of this many of the best placements


class Strength(NamedTuple):
    pieces_per_second: float
    effort: Effort
    slips: float  # the share of its pieces that it places carelessly

    def pick(self, ranked: Sequence[tuple[Placement, int]], chance: random.Random) -> Placement:
        choices = min(SLIP_AMONG, len(ranked)) if chance.random() < self.slips else 1
        return ranked[int(chance.random() * choices)][0]


STRENGTHS = {
    Level.BEGINNER: Strength(0.5, Effort(depth=1), slips=0.25),
    Level.NOVICE: Strength(0.75, Effort(depth=1), slips=0.15),
    Level.CASUAL: Strength(1, Effort(1_000, depth=2), slips=0.1),
    Level.STRONG: Strength(1.75, Effort(3_000, depth=3), slips=0.03),
    Level.EXPERT: Strength(2.75, Effort(20_000), slips=0),
    Level.BEST: Strength(4, Effort(200_000), slips=0),
}
