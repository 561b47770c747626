"""Blocks, discs and the icon, as SVG in a box of 100 units."""

from functools import cache, lru_cache

from pygame import Surface

from fourfall.screens.palette import (
    BLOCKS,
    BOARD,
    DISC_COLOURS,
    RED,
    WELL,
    YELLOW,
    Colour,
    darker,
    lighter,
    mix,
)
from fourfall.tetris.rules.stack import EMPTY, GARBAGE
from fourfall.window.ui import sprites
from fourfall.window.ui.sprites import UNIT_BOX

INK = darker(YELLOW, 0.55)
ICON_PIXELS = (128, 128)

# Shapes that tell the pieces apart without their colours.
_PATTERNS = {
    "I": "M28 48h44",
    "O": "M50 32a16 16 0 1 0 .1 0z",
    "T": "M50 30 68 63H32z",
    "S": "M33 65 67 31",
    "Z": "M33 31l34 34M67 31 33 65",
    "J": "M34 32h32v32H34z",
    "L": "M50 29v38M31 48h38",
}
_BLOCK = 'x="3" y="3" width="94" rx="15"'


def gradient(name: str, top: str, bottom: str, start: float = 0, end: float = 100) -> str:
    """A fill from top to bottom, for `url(#name)`."""
    return (
        f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" '
        f'x1="0" x2="0" y1="{start}" y2="{end}"><stop offset="0" stop-color="{top}"/>'
        f'<stop offset="1" stop-color="{bottom}"/></linearGradient>'
    )


@cache
def block(kind: str, patterned: bool = False) -> str:
    colour = BLOCKS[kind]
    body = (
        gradient("face", lighter(colour, 0.1), darker(colour, 0.06))
        + f'<rect {_BLOCK} height="94" fill="{darker(colour, 0.25)}"/>'
        f'<rect {_BLOCK} height="60" fill="{lighter(colour, 0.45)}"/>'
        '<rect x="3" y="7" width="94" height="83" rx="14" fill="url(#face)"/>'
    )
    if patterned and kind in _PATTERNS:
        stroke = f'stroke="{darker(colour, 0.55)}" stroke-width="9" stroke-linejoin="round"'
        body += f'<path d="{_PATTERNS[kind]}" fill="none" {stroke} stroke-linecap="round"/>'
    return body


@lru_cache(maxsize=256)
def blocks(row: str, patterned: bool, *, is_grey: bool = False) -> tuple[str, ...]:
    """For a row of a stack. An empty cell has no picture."""
    return tuple(
        "" if mark == EMPTY else block(GARBAGE if is_grey else mark, patterned) for mark in row
    )


@cache
def block_outline(colour: str) -> str:
    return (
        f'<rect x="6" y="6" width="88" height="88" rx="13" fill="{colour}" fill-opacity="0.12" '
        f'stroke="{mix(colour, WELL, 0.25)}" stroke-width="6"/>'
    )


def streak(colour: str, opacity: float) -> str:
    """It fades towards the top."""
    stops = "".join(
        f'<stop offset="{end}" stop-color="{colour}" stop-opacity="{end * opacity}"/>'
        for end in (0, 1)
    )
    return (
        '<linearGradient id="fade" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="0" y2="100">'
        f'{stops}</linearGradient><rect width="100" height="100" fill="url(#fade)"/>'
    )


def disc_mark(disc: Colour, colour: str) -> str:
    """A ring or a diamond, so that the discs differ by more than colour."""
    if disc is Colour.RED:
        return f'<circle cx="50" cy="50" r="13" fill="none" stroke="{colour}" stroke-width="7.5"/>'
    outline = f'stroke="{colour}" stroke-width="6" stroke-linejoin="round"'
    return f'<path d="M50 35 65 50 50 65 35 50z" fill="{colour}" {outline}/>'


@cache
def disc(side: Colour) -> str:
    colour = DISC_COLOURS[side]
    return (
        gradient("face", lighter(colour, 0.16), darker(colour, 0.1))
        + gradient("rim", darker(colour, 0.16), lighter(colour, 0.3), 14, 86)
        + '<circle cx="50" cy="50" r="49.5" fill="url(#face)"/>'
        f'<circle cx="50" cy="50" r="35" fill="{colour}" stroke="url(#rim)" stroke-width="2.5"/>'
        + disc_mark(side, darker(colour, 0.42))
    )


def window_icon() -> Surface:
    body = f'<rect width="100" height="100" rx="22" fill="{BOARD}"/>'
    for x, y, colour in ((30, 30, WELL), (70, 30, RED), (30, 70, RED), (70, 70, YELLOW)):
        body += f'<circle cx="{x}" cy="{y}" r="16" fill="{colour}"/>'
    return sprites.svg(body, UNIT_BOX, ICON_PIXELS)
