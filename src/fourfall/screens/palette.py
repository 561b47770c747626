"""The colours that the window and the terminal share.

A colour is "#rrggbb", or "#rrggbb|#rrggbb" if it differs between the light theme and the dark one.
Either kind can be mixed, and written into SVG. The canvas picks its theme's half as it draws, and
the terminal always takes the dark half.
"""

import re
from enum import StrEnum
from functools import lru_cache

from fourfall._support.drawing import BLOCKS as BLOCKS
from fourfall._support.drawing import BOARD as BOARD
from fourfall._support.drawing import RED as RED
from fourfall._support.drawing import ROLES, Theme
from fourfall._support.drawing import WELL as WELL
from fourfall._support.drawing import YELLOW as YELLOW
from fourfall.connect4 import Grade, Player, Result

_BOTH = re.compile(r"(#[0-9a-f]{6})\|(#[0-9a-f]{6})")


@lru_cache(maxsize=2048)
def in_theme(paint: str, theme: Theme) -> str:
    """A colour, or SVG with colours in it, as one theme shows it."""
    return _BOTH.sub(r"\1" if theme is Theme.LIGHT else r"\2", paint)


def themed(light: str, dark: str) -> str:
    """The colour that is `light` in the light theme, and `dark` in the dark one."""
    light, dark = in_theme(light, Theme.LIGHT), in_theme(dark, Theme.DARK)
    return light if light == dark else f"{light}|{dark}"


def _role(name: str) -> str:
    return themed(*ROLES[name])


BACKGROUND, PANEL, RAISED = _role("background"), _role("panel"), _role("raised")
CONTROL, INSET, HOLLOW, NOTE = _role("control"), _role("inset"), _role("hollow"), _role("note")
LINE, LIP, TEXT, MUTED = _role("line"), _role("lip"), _role("text"), _role("muted")
ACCENT, ON_ACCENT = _role("accent"), _role("on-accent")
GOOD, WARNING, BAD = _role("good"), _role("warning"), _role("bad")
# For what is dark or white in both themes, such as the words on a disc's colour.
INK, PAPER = in_theme(BACKGROUND, Theme.DARK), in_theme(PANEL, Theme.LIGHT)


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
_DRAWN = themed("#4a4460", "#b7bdcc")
RESULT_COLOURS = {Result.WIN: GOOD, Result.LOSS: BAD, Result.DRAW: _DRAWN, None: MUTED}
RANK_COLOURS = (GOOD, ACCENT, WARNING)  # of the Tetris bot's suggestions
GRADE_COLOURS = {Grade.BEST: GOOD, Grade.GOOD: MUTED, Grade.MISTAKE: WARNING, Grade.BLUNDER: BAD}


def channels(colour: str, theme: Theme = Theme.DARK) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(in_theme(colour, theme)[1:])
    return red, green, blue


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` stirred in."""

    def mixed(theme: Theme) -> str:
        pairs = zip(channels(colour, theme), channels(other, theme), strict=True)
        return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()

    return themed(mixed(Theme.LIGHT), mixed(Theme.DARK))


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def legible(colour: str) -> str:
    """A disc's or a piece's bright colour, made fit for words on the theme's ground."""
    return themed(darker(colour, 0.52), lighter(colour, 0.2))
