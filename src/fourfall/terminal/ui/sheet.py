"""One frame, as a grid of characters."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wcwidth import clip, wcwidth, wrap
from wcwidth import width as width_of

from fourfall.screens.palette import BACKGROUND, LINE, MUTED, PANEL, TEXT

FULL_PALETTE = 256
BARS, DIGITS = "▁▂▃▄▅▆▇█", "0123456789"
AS_EMOJI = "\ufe0f"  # terminals disagree on whether it widens the character before it


class Cell(NamedTuple):
    character: str = " "  # empty in the second half of a wide character
    ink: str = TEXT
    paper: str = BACKGROUND
    bold: bool = False
    marked: bool = False  # shown in reverse where there is no colour


def shortened(text: str, room: int, keep: int = 0) -> str:
    """To fit so many cells, with an ellipsis before the last `keep` characters."""
    if width_of(text) <= room:
        return text
    tail = text[len(text) - keep :]
    return f"{clip(text, 0, room - width_of(tail) - 1)}…{tail}"


def sparkline(shares: Iterable[float], is_unicode: bool) -> str:
    """A bar for each share from 0 to 1."""
    marks = BARS if is_unicode else DIGITS
    return "".join(marks[round(share * (len(marks) - 1))] for share in shares)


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
        if not 0 <= y < self.height:
            return
        row, cells = self.rows[y], self._cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if start >= end:
            return
        was_cut = not row[start].character
        for at in range(start, end):
            row[at] = Cell(cells[at - x], ink, paper or row[at].paper, bold, marked)
        # Half of a wide character cannot be shown, so the half that is left becomes a space.
        halves = (
            (start - 1, was_cut),
            (start, not row[start].character),
            (end - 1, end - x < len(cells) and not cells[end - x]),
            (end, end < self.width and not row[end].character),
        )
        for at, is_half in halves:
            if is_half:
                row[at] = row[at]._replace(character=" ")

    def _cells(self, text: str) -> Sequence[str]:
        """What each cell gets. A wide character takes two, and an accent joins its letter."""
        if text.isascii() or not self.is_unicode:
            return text
        cells: list[str] = []
        letter = None
        for character in text.replace(AS_EMOJI, ""):
            if size := wcwidth(character):
                letter = len(cells)
                cells += [character, ""][: max(size, 1)]
            elif letter is not None:
                cells[letter] += character
        return cells

    def centre(
        self, middle: int, y: int, text: str, ink: str = TEXT, *, bold: bool = False
    ) -> None:
        self.put(middle - width_of(text) // 2, y, text, ink, bold=bold)

    def paragraph(self, x: int, y: int, width: int, text: str, ink: str = TEXT) -> int:
        """Returns the number of lines."""
        lines = wrap(text, width)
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
