"""The banner over a finished game, and the confetti of a win."""

from wcwidth import width

from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.palette import BACKGROUND, DISC_COLOURS, RAISED, TEXT
from fourfall.terminal.connect4.board import BoardPicture
from fourfall.terminal.ui.sheet import Cell, Sheet, shortened

FACES = "·+*"  # of a piece of confetti, as it turns


def draw_ending(sheet: Sheet, board: BoardPicture, page: Connect4Page) -> None:
    """The banner stands where the disc in hand and the numbers were."""
    if not (banner := page.banner):
        return
    for flake in page.celebration.confetti() if page.celebration else ():
        x, y = int(flake.across * sheet.width), int(flake.down * (sheet.height - 2)) + 1
        if 0 <= x < board.left + board.width and sheet.rows[y][x] == Cell():
            sheet.put(x, y, FACES[round(flake.face * (len(FACES) - 1))], flake.colour)
    ink, paper = TEXT, RAISED
    if banner.winner and banner.is_festive:
        ink, paper = BACKGROUND, DISC_COLOURS[banner.winner]
    span = max(board.width, width(banner.heading), width(banner.detail))
    right = board.left + board.width
    left = max(right - span, 0)
    for y, line in enumerate((banner.heading, banner.detail), start=board.top - 2):
        shown = shortened(line, right - left, keep=len(line.split()[-1]) + 1)
        sheet.put(left, y, " " * (right - left), ink, paper, marked=True)
        x = (left + right - width(shown)) // 2
        sheet.put(x, y, shown, ink, paper, bold=line is banner.heading, marked=True)
