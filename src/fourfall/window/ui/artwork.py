"""Icons, blocks and discs, as SVG."""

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

SIZE = 24
PATHS = {
    "back": "M15 5 8 12l7 7",
    "forward": "M9 5l7 7-7 7",
    "down": "M6 9l6 6 6-6",
    "flame": "M12 3q1 4 4 7a6.2 6.2 0 1 1-9-.5q1 2 2.5 2.5Q9 7 12 3z",
    "far back": "M12 5l-7 7 7 7M19 5l-7 7 7 7",
    "far forward": "M5 5l7 7-7 7M12 5l7 7-7 7",
    "close": "M6 6l12 12M18 6 6 18",
    "tick": "M5 13l5 5 9-11",
    "minus": "M5 12h14",
    "plus": "M12 5v14M5 12h14",
    "pause": "M9 5v14M15 5v14",
    "play": "M8 5l11 7-11 7z",
    "settings": "M4 8h16M4 16h16M15 5v6M9 13v6",
    "help": "M12 3a9 9 0 1 0 .01 0M9.5 9.6a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
    "undo": "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11H9",
    "redo": "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h5",
    "restart": "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
    "hint": "M9.5 21h5M9.5 17.5h5v-2.5a6.2 6.2 0 1 0-5 0z",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "paste": "M9 3h6v4H9zM9 5H5v16h14V5h-4",
    "export": "M12 15V4M8 8l4-4 4 4M5 14v6h14v-6",
    "trophy": "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4q0 5 4 5M16 6h4q0 5-4 5M12 14v6M8 20h8",
    "history": "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
    "chart": "M4 4v16h16M8 15l3.5-5 3 3L19 6",
    "branch": "M7 4v16M7 14q0-4 5-4t5-4V4M4.5 17.5 7 20l2.5-2.5",
    "target": "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "promote": "M12 20V8M7 13l5-5 5 5M6 4h12",
    "trash": "M5 7h14M10 4h4M7 7l1 13h8l1-13",
    "swap": "M5 8h14M15 4l4 4-4 4M19 16H5M9 12l-4 4 4 4",
    "book": "M12 7q-3-2.5-8-2v13q5-.5 8 2 3-2.5 8-2V5q-5-.5-8 2v13",
    "flag": "M6 21V4M6 5h12l-3 4 3 4H6",
    "link": "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
    "tablet": "M5.5 3h13v18h-13zM11 17.5h2",
    "person": "M12 4a4 4 0 1 0 .01 0M5 20q1-5 7-5t7 5",
    "bot": "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5",
}


def markup(name: str, colour: str) -> str:
    stroke = f'stroke="{colour}" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{PATHS[name]}" fill="none" {stroke}/>'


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


def window_icon(size: tuple[int, int] = ICON_PIXELS) -> Surface:
    body = f'<rect width="100" height="100" rx="22" fill="{BOARD}"/>'
    for x, y, colour in ((30, 30, WELL), (70, 30, RED), (30, 70, RED), (70, 70, YELLOW)):
        body += f'<circle cx="{x}" cy="{y}" r="16" fill="{colour}"/>'
    return sprites.svg(body, UNIT_BOX, size)
