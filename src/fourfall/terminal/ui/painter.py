"""Turn frames into output: only the cells that changed, in whatever the terminal can show."""

import colorsys
import os
import sys
from functools import cache

from blessed import Terminal

from fourfall.screens.palette import LINE, channels
from fourfall.terminal.ui.sheet import FULL_PALETTE, Cell, Sheet

BLACK, WHITE = 0, 7
_BY_HUE = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue, magenta
_DARK, _GREY = 0.4, 0.35
_ASCII = str.maketrans(
    dict(zip("╭╮╰╯─│┄·░▀━‹›×…–←→↑↓◉◆▼├✓✗−°", "++++-|-.:#=<>x.-<>^vRYv+!x- ", strict=True))
)


class Painter:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._colours = 0 if os.environ.get("NO_COLOR") else terminal.number_of_colors
        self._is_unicode = (sys.stdout.encoding or "").lower().startswith(
            "utf"
        ) and _locale_is_unicode()
        self._shown: list[list[Cell]] = []
        self._style = cache(self._style_of)

    def blank_sheet(self) -> Sheet:
        return Sheet(*_size(), self._colours, self._is_unicode)

    def forget(self) -> None:
        self._shown = []

    def is_resized(self) -> bool:
        return not self._shown or _size() != (len(self._shown[0]), len(self._shown))

    def changes(self, sheet: Sheet) -> str:
        shown = self._shown
        if not shown or (len(shown[0]), len(shown)) != (sheet.width, sheet.height):
            shown = [[Cell("")] * sheet.width] * sheet.height
        output, style, cursor = [], None, None
        for y, (before, row) in enumerate(zip(shown, sheet.rows, strict=True)):
            for x, cell in enumerate(row) if row != before else ():
                if cell != before[x]:
                    output.append("" if cursor == (x, y) else f"\x1b[{y + 1};{x + 1}H")
                    output.append("" if cell[1:] == style else self._style(*cell[1:]))
                    output.append(cell.character)
                    style, cursor = cell[1:], (x + 1, y)
        self._shown = sheet.rows
        text = "".join(output)
        if self._is_unicode:
            return text
        return text.translate(_ASCII).encode("ascii", "replace").decode()

    def _style_of(self, ink: str, paper: str, bold: bool, marked: bool) -> str:
        codes = ["0", "1"] if bold else ["0"]
        if self._colours >= FULL_PALETTE:
            colours = self._terminal.color_rgb(*channels(ink)) + self._terminal.on_color_rgb(
                *channels(paper)
            )
            return f"\x1b[{';'.join(codes)}m{colours}"
        if self._colours:
            fore, back = _basic(ink), _basic(paper)
            fore = WHITE if fore == back == BLACK and ink == LINE else fore
            codes += [f"3{fore}", f"4{back}"]
        if marked and (not self._colours or _basic(paper) == BLACK):
            codes.append("7")
        return f"\x1b[{';'.join(codes)}m"


def _size() -> tuple[int, int]:
    width, height = os.get_terminal_size(sys.stdout.fileno())
    return width or 80, height or 24


def _locale_is_unicode() -> bool:
    """Python switches to UTF-8 in the C locale, but a user who sets that wants ASCII."""
    return os.environ.get("LC_ALL") not in ("C", "POSIX")


def _basic(colour: str) -> int:
    """The nearest of the eight colours that every terminal has."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in channels(colour)))
    if value < _DARK:
        return BLACK
    return WHITE if saturation < _GREY else _BY_HUE[round(hue * len(_BY_HUE) + 0.1) % len(_BY_HUE)]
