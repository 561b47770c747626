"""The colours that the window and the terminal share."""

from enum import StrEnum
from functools import lru_cache

from fourfall.connect4 import Grade, Result

BACKGROUND, PANEL, RAISED, LINE, WELL = "#11141b", "#1a1e28", "#252b38", "#2c3342", "#0b0d12"
TEXT, MUTED, ACCENT, GOOD, BAD = "#eceff5", "#939cb0", "#7aa2ff", "#5fd3a0", "#f28b93"
RED, YELLOW, BOARD = "#f0565c", "#f7c548", "#2f55b8"
BLOCKS = {
    "I": "#45cfe6",
    "O": "#f5cf4e",
    "T": "#b07af0",
    "S": "#62d27f",
    "Z": "#f0626e",
    "J": "#5585f2",
    "L": "#f59b4a",
    "#": "#6b7488",
}


class Colour(StrEnum):
    """Of a Connect Four disc. A player keeps theirs, whoever starts."""

    RED = "red"
    YELLOW = "yellow"

    @property
    def other(self) -> "Colour":
        return Colour.YELLOW if self is Colour.RED else Colour.RED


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
