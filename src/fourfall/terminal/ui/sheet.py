"""One frame, as a grid of characters."""

import textwrap
from typing import NamedTuple

from fourfall.play.palette import BACKGROUND, LINE, MUTED, PANEL, TEXT

FULL_PALETTE = 256


class Cell(NamedTuple):
    character: str = " "
    ink: str = TEXT
    paper: str = BACKGROUND
    bold: bool = False
    marked: bool = False  # shown in reverse where there is no colour


class Sheet:
    """What is drawn past an edge is lost."""

    def __init__(self, width: int, height: int, colours: int, is_unicode: bool) -> None:
        self.width, self.height, self.is_unicode = width, height, is_unicode
        self.has_colour, self.can_blend = colours > 0, colours > FULL_PALETTE
        self.has_pixels = is_unicode and colours >= FULL_PALETTE  # half blocks, in any colours
        self.rows = [[Cell()] * width for _ in range(height)]

    def put(
        self,
        x: int,
        y: int,
        text: str,
        ink: str = TEXT,
        paper: str | None = None,
        *,
        bold: bool = False,
        marked: bool = False,
    ) -> None:
        """Without `paper`, the background stays as it is."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for at, character in enumerate(text, start=x):
                if 0 <= at < self.width:
                    row[at] = Cell(character, ink, paper or row[at].paper, bold, marked)

    def centre(
        self, middle: int, y: int, text: str, ink: str = TEXT, *, bold: bool = False
    ) -> None:
        self.put(middle - len(text) // 2, y, text, ink, bold=bold)

    def paragraph(self, x: int, y: int, width: int, text: str, ink: str = TEXT) -> int:
        """Returns the number of lines."""
        lines = textwrap.wrap(text, width)
        for offset, line in enumerate(lines):
            self.put(x, y + offset, line, ink)
        return len(lines)

    def panel(self, x: int, y: int, width: int, height: int, title: str = "") -> None:
        edge = "─" * (width - 2)
        for offset, line in enumerate(
            [f"╭{edge}╮", *[f"│{' ' * len(edge)}│"] * (height - 2), f"╰{edge}╯"]
        ):
            self.put(x, y + offset, line, LINE, BACKGROUND)
        for offset in range(1, height - 1):
            self.put(x + 1, y + offset, " " * len(edge), TEXT, PANEL)
        self.put(x + 2, y, f" {title} " if title else "", MUTED)

    def pixels(self, x: int, y: int, picture: list[list[str]]) -> None:
        """Rows of colours, two to a line of text."""
        for offset in range(0, len(picture), 2):
            lower = (
                picture[offset + 1] if offset + 1 < len(picture) else [BACKGROUND] * len(picture[0])
            )
            for at, (top, bottom) in enumerate(zip(picture[offset], lower, strict=True), start=x):
                self.put(at, y + offset // 2, " " if top == bottom else "▀", top, bottom)
