"""The panel that shows the two players: their names, the score, and what each is doing."""

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.session import Session
from fourfall.screens.palette import ACCENT, DISC_COLOURS, MUTED, Colour
from fourfall.terminal.connect4.board import GLYPHS
from fourfall.terminal.ui.sheet import Sheet, shortened


def draw_players(sheet: Sheet, x: int, top: int, room: int, session: Session) -> None:
    match = session.match
    for colour, y in zip(Colour, (top, top + 2), strict=True):
        status = wording.status(session, colour)
        status += f"   {match.wins[colour]}" if match.wins else ""
        name = shortened(match.lineup.names[colour], room - len(status) - 3)
        sheet.put(x, y, GLYPHS[colour], DISC_COLOURS[colour], bold=True)
        sheet.put(x + 2, y, name, bold=True)
        sheet.put(x + room - len(status), y, status, ACCENT)
        sheet.put(x + 2, y + 1, wording.detail(match.lineup, colour)[: room - 1], MUTED)
