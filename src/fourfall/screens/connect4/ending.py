"""How the end of a game is shown: a banner and, for a person's win, a short celebration."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.participants import Person
from fourfall.screens.connect4.session import Phase, Session
from fourfall.screens.palette import DISC_COLOURS, TEXT, Colour, lighter

CELEBRATION_MS, PULSE_MS = 3_000, 750
FLAKES, QUICKEST_FALL_MS, SLOWEST_FALL_MS = 120, 1_300, 2_100
SWAY, SWAY_MS = 0.015, 160


class Banner(NamedTuple):
    heading: str
    detail: str
    winner: Colour | None
    is_festive: bool  # whether a person at this screen has won


class Flake(NamedTuple):
    """A piece of confetti. Its place runs from 0 to 1, and so does how much of its face shows."""

    across: float
    down: float
    face: float
    colour: str


def banner_of(session: Session) -> Banner | None:
    if session.phase is not Phase.OVER:
        return None
    lineup = session.match.lineup
    colour, heading = lineup.winning_colour(session.winner), wording.result(lineup, session.winner)
    is_festive = colour is not None and isinstance(session.match.participants[colour], Person)
    if session.resigned:
        detail = wording.resignation(lineup, session.resigned)
    elif not colour:
        detail = "The board is full"
    elif is_festive:
        detail = "Well played"
    else:
        detail = "A review shows where the game turned"
    return Banner(f"{heading}!" if is_festive else heading, detail, colour, is_festive)


class Celebration:
    """It is drawn from its age alone, so every front end shows the same one."""

    def __init__(self, colour: Colour) -> None:
        self.colour, self.age_ms = colour, 0

    @property
    def is_over(self) -> bool:
        return self.age_ms >= CELEBRATION_MS

    @property
    def pulse(self) -> float:
        """From 0 to 1 and back, for the winning line."""
        return math.sin(math.pi * self.age_ms / PULSE_MS) ** 2

    def confetti(self) -> Iterator[Flake]:
        scatter, disc = random.Random(0), DISC_COLOURS[self.colour]
        for _ in range(FLAKES):
            fall_ms = scatter.uniform(QUICKEST_FALL_MS, SLOWEST_FALL_MS)
            falling_ms = self.age_ms - scatter.uniform(0, CELEBRATION_MS - fall_ms)
            turn = falling_ms / SWAY_MS + scatter.uniform(0, math.tau)
            across = scatter.random() + SWAY * math.sin(turn)
            colour = scatter.choice((disc, disc, lighter(disc, 0.45), TEXT))
            if 0 < falling_ms < fall_ms:
                yield Flake(across, falling_ms / fall_ms, abs(math.cos(turn)), colour)
