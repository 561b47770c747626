"""The Connect Four board as characters: round discs in half blocks where there is room."""

from collections.abc import Iterable, Mapping
from functools import cache

from fourfall.connect4 import Player, Rules
from fourfall.connect4.rules import Cell
from fourfall.play.connect4.motion import Disc
from fourfall.play.palette import BACKGROUND, BOARD, DISC_COLOURS, TEXT, WELL, darker, lighter, mix
from fourfall.terminal.sheet import Sheet

GLYPHS = {Player.FIRST: "◉", Player.SECOND: "◆"}
FEWEST_PIXELS, MOST_PIXELS = 5, 11  # from one hole to the next
NARROWEST = 3


@cache
def _round(size: int) -> dict[tuple[int, int], tuple[float, float]]:
    """The pixels of a disc, each with its offset from the middle as a share of the radius."""
    radius = size / 2
    offsets = {
        (x, y): ((x + 0.5) / radius - 1, (y + 0.5) / radius - 1)
        for x in range(size)
        for y in range(size)
    }
    return {pixel: (dx, dy) for pixel, (dx, dy) in offsets.items() if dx * dx + dy * dy <= 1}


def _shade(owner: Player, dx: float, dy: float) -> str:
    """Red has a ring; yellow a diamond, once it is large enough to have a middle of its own."""
    is_mark = 0.1 < dx * dx + dy * dy < 0.33 if owner is Player.FIRST else abs(dx) + abs(dy) < 0.45
    return darker(DISC_COLOURS[owner], 0.4) if is_mark else DISC_COLOURS[owner]


class BoardView:
    def __init__(self, sheet: Sheet, rules: Rules, width: int, height: int) -> None:
        """It takes as much of a room of `width` by `height` as it can use."""
        self.sheet, self.rules = sheet, rules
        pitch = min((width - 1) // rules.columns, (2 * height - 1) // rules.rows, MOST_PIXELS)
        self.uses_pixels = sheet.has_pixels and pitch >= FEWEST_PIXELS
        self.lines = (
            2 if height >= 2 * rules.rows and width > 4 * rules.columns else 1
        )  # to a row, as text
        self.pitch = (
            pitch
            if self.uses_pixels
            else max(min((width - 1) // rules.columns, 2 * self.lines + 1), NARROWEST)
        )
        self.width = self.pitch * rules.columns + 1
        self.height = (pitch * rules.rows + 2) // 2 if self.uses_pixels else self.lines * rules.rows
        self.left = self.top = 0

    def middle_of(self, column: int) -> int:
        return self.left + column * self.pitch + (self.pitch + self.uses_pixels) // 2

    def column_at(self, x: int) -> int | None:
        column = (x - self.left) // self.pitch
        return column if 0 <= column < self.rules.columns else None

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
                y = self.top + self.height - 1 - row * self.lines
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

    def _picture(
        self, discs: Iterable[Disc], marks: Mapping[Cell, str], aim: int | None
    ) -> list[list[str]]:
        pitch, rules, disc = self.pitch, self.rules, _round(self.pitch - 1)

        def corner(column: float, row: float) -> tuple[int, int]:
            return round(column * pitch) + 1, round((rules.rows - 1 - row) * pitch) + 1

        behind = {}
        for owner, column, row in discs:
            left, top = corner(column, row)
            behind.update(
                {(left + x, top + y): _shade(owner, *offset) for (x, y), offset in disc.items()}
            )
        picture = [[BOARD] * self.width for _ in range(rules.rows * pitch + 1)]
        for column in range(rules.columns):
            for row in range(rules.rows):
                left, top = corner(column, row)
                rim = marks.get((column, row)) or (lighter(BOARD, 0.15) if column == aim else None)
                for y in range(top - 1, top + pitch) if rim else ():
                    picture[y][left - 1 : left + pitch] = [mix(BOARD, rim or BOARD, 0.9)] * (
                        pitch + 1
                    )
        for column in range(rules.columns):
            for row in range(rules.rows):
                left, top = corner(column, row)
                for x, y in disc:
                    picture[top + y][left + x] = behind.get((left + x, top + y), BACKGROUND)
        return picture
