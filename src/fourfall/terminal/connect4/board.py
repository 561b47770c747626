"""The Connect Four board as characters: round discs in half blocks where there is room."""

import itertools
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from fourfall.connect4 import Rules
from fourfall.connect4.game.rules import Cell
from fourfall.screens.connect4.motion import Disc
from fourfall.screens.connect4.scene import Scene
from fourfall.screens.palette import (
    BACKGROUND,
    BOARD,
    DISC_COLOURS,
    TEXT,
    WELL,
    Colour,
    darker,
    lighter,
    mix,
)
from fourfall.terminal.ui.sheet import Sheet

GLYPHS = {Colour.RED: "◉", Colour.YELLOW: "◆"}
SIGN_GLYPHS = {"tick": "✓", "close": "✗"}
FEWEST_PIXELS, MOST_PIXELS = 5, 11  # from one hole to the next
NARROWEST = 3
SHADES = 4  # at the edge of a disc


class Pixel(NamedTuple):
    """Of a disc: its offset from the middle, as a share of the radius, and how much it covers."""

    dx: float
    dy: float
    cover: float


@cache
def _round(size: int) -> dict[tuple[int, int], Pixel]:
    radius, pixels = size / 2, {}
    for x, y in itertools.product(range(size), repeat=2):
        dx, dy = x + 0.5 - radius, y + 0.5 - radius
        cover = math.floor(min(radius + 0.6 - math.hypot(dx, dy), 1) * SHADES) / SHADES
        if cover > 0:
            pixels[x, y] = Pixel(dx / radius, dy / radius, cover)
    return pixels


def _shade(owner: Colour, pixel: Pixel) -> str:
    """Red has a ring; yellow a diamond, once it is large enough to have a middle of its own."""
    dx, dy, _ = pixel
    is_mark = 0.1 < dx * dx + dy * dy < 0.33 if owner is Colour.RED else abs(dx) + abs(dy) < 0.45
    return darker(DISC_COLOURS[owner], 0.4) if is_mark else DISC_COLOURS[owner]


class BoardPicture:
    def __init__(self, sheet: Sheet, rules: Rules, width: int, height: int) -> None:
        """It takes as much of a room of `width` by `height` as it can use."""
        self.sheet, self.rules = sheet, rules
        pitch = min((width - 1) // rules.columns, (2 * height - 1) // rules.rows, MOST_PIXELS)
        self.uses_pixels = sheet.has_pixels and pitch >= FEWEST_PIXELS
        is_roomy = height >= 2 * rules.rows and width > 4 * rules.columns
        self.lines = 2 if is_roomy else 1  # to a row, as text
        text_pitch = max(min((width - 1) // rules.columns, 2 * self.lines + 1), NARROWEST)
        self.pitch = pitch if self.uses_pixels else text_pitch
        self.width = self.pitch * rules.columns + 1
        self.height = (pitch * rules.rows + 2) // 2 if self.uses_pixels else self.lines * rules.rows
        self.left = self.top = 0

    def middle_of(self, column: int) -> int:
        return self.left + column * self.pitch + (self.pitch + self.uses_pixels) // 2

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Above or below the board, the nearest in that column."""
        column = (x - self.left) // self.pitch
        row = min(range(self.rules.rows), key=lambda row: abs(self._line_of(row) - y))
        return (column, row) if 0 <= column < self.rules.columns else None

    def write_marks(self, scene: Scene, discs: Iterable[Disc]) -> None:
        """A ghost is its number, a claimed cell a plus, and a threat names its row."""
        is_wide = self.pitch >= FEWEST_PIXELS
        prefix = "row" if is_wide else "r"
        words = {at: (f"{prefix}{at[1] + 1}", sides[0]) for at, sides in scene.threats.items()}
        words |= {cell: ("+", side) for cell, side in scene.claims.items()}
        words |= {cell: (ghost.label or "?", ghost.colour) for cell, ghost in scene.ghosts.items()}
        marks = {c: (GLYPHS[side] + text, DISC_COLOURS[side]) for c, (text, side) in words.items()}
        for cell, side in scene.marks.items():  # With a glyph, it would pass for a disc.
            if cell not in scene.ghosts:
                marks[cell] = "!", DISC_COLOURS[side]
        owners = {(round(column), round(row)): owner for owner, column, row in discs}
        owners |= {cell: ghost.colour for cell, ghost in scene.ghosts.items()}
        for cell, sign in scene.signs.items():
            disc = GLYPHS[owners[cell]] if cell in owners else ""
            marks[cell] = disc + SIGN_GLYPHS[sign], scene.rings[cell]
        for (column, row), (text, ink) in marks.items():
            is_ringed = (column, row) in scene.rings and not self.uses_pixels
            # A mark that has no room between a ring's brackets covers both of them.
            ringed = f"[{text}]" if is_wide or len(text) == 1 else text.ljust(NARROWEST)
            shown = ringed if is_ringed else text
            at = self.middle_of(column) - len(shown) // 2, self._line_of(row)
            self.sheet.put(*at, shown, ink, BACKGROUND, bold=True)
        if scene.chosen:
            self._point_at(*scene.chosen)

    def _point_at(self, column: int, row: int) -> None:
        middle, reach = self.middle_of(column), (self.pitch + 1) // 2
        for x, arrow in ((middle - reach, ">"), (middle + reach - 1, "<")):
            self.sheet.put(x, self._line_of(row), arrow, TEXT, BACKGROUND, bold=True)

    def _line_of(self, row: int) -> int:
        if self.uses_pixels:
            return self.top + (self._corner(0, row)[1] + (self.pitch - 1) // 2) // 2
        return self.top + self.height - 1 - row * self.lines

    def draw(self, discs: Iterable[Disc], marks: Mapping[Cell, str], aim: int | None) -> None:
        """`marks` are colours to put round some cells."""
        if self.uses_pixels:
            self.sheet.pixels(self.left, self.top, self._picture(discs, marks, aim))
            return
        owners = {(round(column), round(row)): owner for owner, column, row in discs}
        for column in range(self.rules.columns):
            paper = lighter(BOARD, 0.12) if column == aim else BOARD
            for line in range(self.height):
                self.sheet.put(
                    self.left + column * self.pitch, self.top + line, " " * self.pitch, TEXT, paper
                )
            for row in range(self.rules.rows):
                owner, x = owners.get((column, row)), self.middle_of(column)
                y = self._line_of(row)
                self.sheet.put(
                    x,
                    y,
                    GLYPHS[owner] if owner else "·",
                    DISC_COLOURS[owner] if owner else WELL,
                    bold=True,
                )
                if colour := marks.get((column, row)):
                    self.sheet.put(x - 1, y, "[", colour, bold=True)
                    self.sheet.put(x + 1, y, "]", colour, bold=True)

    def _corner(self, column: float, row: float) -> tuple[int, int]:
        return round(column * self.pitch) + 1, round((self.rules.rows - 1 - row) * self.pitch) + 1

    def _picture(
        self, discs: Iterable[Disc], marks: Mapping[Cell, str], aim: int | None
    ) -> list[list[str]]:
        disc, behind = _round(self.pitch - 1), {}
        for owner, column, row in discs:
            left, top = self._corner(column, row)
            behind.update({(left + x, top + y): _shade(owner, p) for (x, y), p in disc.items()})
        picture = self._plate(marks, aim)
        for cell in itertools.product(range(self.rules.columns), range(self.rules.rows)):
            left, top = self._corner(*cell)
            for (x, y), pixel in disc.items():
                seen = behind.get((left + x, top + y), BACKGROUND)
                cover = pixel.cover if self.sheet.can_blend else round(pixel.cover)
                picture[top + y][left + x] = mix(picture[top + y][left + x], seen, cover)
        return picture

    def _plate(self, marks: Mapping[Cell, str], aim: int | None) -> list[list[str]]:
        picture = [[BOARD] * self.width for _ in range(self.rules.rows * self.pitch + 1)]
        lane = [] if aim is None else [(aim, row) for row in range(self.rules.rows)]
        for cell, colour in {**dict.fromkeys(lane, lighter(BOARD, 0.15)), **marks}.items():
            left, top = self._corner(*cell)
            for line in picture[top - 1 : top + self.pitch]:
                line[left - 1 : left + self.pitch] = [colour] * (self.pitch + 1)
        return picture
