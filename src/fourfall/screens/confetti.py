"""Confetti. It is drawn from its age alone, so every front end shows the same shower."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from fourfall.screens.palette import BLOCKS

CELEBRATION_MS = 3_000
FLAKES, QUICKEST_FALL_MS, SLOWEST_FALL_MS = 120, 1_300, 2_100
COLOURS = [BLOCKS[piece] for piece in "IOTS"]
GLYPHS = "·+*"
SWAY, SWAY_MS = 0.015, 160


class ConfettiPiece(NamedTuple):
    """All three numbers run from 0 to 1. `face` is how much of its width shows as it spins."""

    across: float
    down: float
    face: float
    colour: str

    @property
    def glyph(self) -> str:
        """For a terminal."""
        return GLYPHS[round(self.face * (len(GLYPHS) - 1))]


def confetti(age_ms: int, main_colour: str) -> Iterator[ConfettiPiece]:
    scatter = random.Random(0)
    for _ in range(FLAKES):
        fall_ms = scatter.uniform(QUICKEST_FALL_MS, SLOWEST_FALL_MS)
        falling_ms = age_ms - scatter.uniform(0, CELEBRATION_MS - fall_ms)
        turn = falling_ms / SWAY_MS + scatter.uniform(0, math.tau)
        across = scatter.random() + SWAY * math.sin(turn)
        colour = scatter.choice((main_colour, main_colour, *COLOURS))
        if 0 < falling_ms < fall_ms:
            yield ConfettiPiece(across, falling_ms / fall_ms, abs(math.cos(turn)), colour)
