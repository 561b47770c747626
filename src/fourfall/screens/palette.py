"""The colours that the window and the terminal share."""

from enum import StrEnum
from functools import lru_cache

from fourfall._support.drawing import BLOCKS as BLOCKS
from fourfall._support.drawing import BOARD as BOARD
from fourfall._support.drawing import PANEL as PANEL
from fourfall._support.drawing import RED as RED
from fourfall._support.drawing import WELL as WELL
from fourfall._support.drawing import YELLOW as YELLOW
from fourfall.connect4 import Grade, Player, Result

BACKGROUND, RAISED, LINE = "#11141b", "#252b38", "#2c3342"
TEXT, MUTED, ACCENT, GOOD, BAD = "#eceff5", "#939cb0", "#7aa2ff", "#5fd3a0", "#f28b93"


class Colour(StrEnum):
    """Of a Connect Four disc. A player keeps theirs, whoever starts."""

    RED = "red"
    YELLOW = "yellow"

    @property
    def other(self) -> "Colour":
        return Colour.YELLOW if self is Colour.RED else Colour.RED

    def of(self, player: Player) -> "Colour":
        """That player's colour, in a game that this one starts."""
        return self if player is Player.FIRST else self.other


DISC_COLOURS = {Colour.RED: RED, Colour.YELLOW: YELLOW}
RESULT_COLOURS = {Result.WIN: GOOD, Result.LOSS: BAD, Result.DRAW: "#b7bdcc", None: MUTED}
RANK_COLOURS = (GOOD, ACCENT, YELLOW)  # of the Tetris bot's suggestions
GRADE_COLOURS = {Grade.BEST: GOOD, Grade.GOOD: MUTED, Grade.MISTAKE: YELLOW, Grade.BLUNDER: BAD}


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` stirred in."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)
