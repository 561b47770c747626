"""The bot at five strengths, for people to play against."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from fourfall.tetris.bot.visible_state import Effort
from fourfall.tetris.game.placement import Placement

SLIP_AMONG = 5  # a slip is one of this many of the best placements


class Level(NamedTuple):
    pieces_per_second: float
    effort: Effort
    slips: float  # the share of its pieces that it places carelessly

    def pick(self, ranked: Sequence[tuple[Placement, int]], chance: random.Random) -> Placement:
        choices = min(SLIP_AMONG, len(ranked)) if chance.random() < self.slips else 1
        return ranked[int(chance.random() * choices)][0]


LEVELS = {
    "beginner": Level(0.5, Effort(depth=1), slips=0.25),
    "casual": Level(1, Effort(1_000, depth=2), slips=0.1),
    "strong": Level(1.75, Effort(3_000, depth=3), slips=0.03),
    "expert": Level(2.75, Effort(20_000), slips=0),
    "best": Level(4, Effort(200_000), slips=0),
}
