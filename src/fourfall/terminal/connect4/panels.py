"""The panels beside the board: the players, the move list and the graph."""

from fourfall.connect4.coaching import remarks
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.session import Session
from fourfall.screens.connect4.tree import GameNode, MoveRow, slot_of
from fourfall.screens.palette import (
    ACCENT,
    DISC_COLOURS,
    GRADE_COLOURS,
    MUTED,
    PANEL,
    RED,
    TEXT,
    YELLOW,
    Colour,
    mix,
)
from fourfall.terminal.connect4.board import GLYPHS
from fourfall.terminal.ui.sheet import Sheet, shortened, sparkline

NUMBER_WIDTH, MAIN_WIDTH, VARIATION_WIDTH, MOVE_WIDTH = 4, 12, 8, 4


def draw_players(sheet: Sheet, x: int, top: int, room: int, session: Session) -> None:
    match = session.match
    for colour, y in zip(Colour, (top, top + 2), strict=True):
        status = wording.status(session, colour)
        status += f"   {match.wins[colour]}" if match.wins else ""
        name = shortened(wording.card_name(match.lineup, colour), room - len(status) - 3)
        sheet.put(x, y, GLYPHS[colour], DISC_COLOURS[colour], bold=True)
        sheet.put(x + 2, y, name, bold=True)
        sheet.put(x + room - len(status), y, status, ACCENT)
        sheet.put(x + 2, y + 1, wording.DISCS[colour], MUTED)


def draw_moves(
    sheet: Sheet,
    area: tuple[int, int, int],
    rows: list[MoveRow],
    selected: GameNode,
    starter: Colour,
    commentary: Commentary | None,
) -> None:
    """`area` is its left, its top and its number of lines."""
    left, top, room = area
    shown = next((index for index, row in enumerate(rows) if selected in row.nodes), 0)
    first = max(min(shown - room // 2, len(rows) - room), 0)
    for y, row in enumerate(rows[first : first + room], start=top):
        branch = "│" * (row.depth - row.starts_variation) + "├" * row.starts_variation
        indent = f"  {branch}" if branch else ""
        sheet.put(left, y, f"{indent}{row.number:3}", MUTED)
        width = VARIATION_WIDTH if row.depth else MAIN_WIDTH
        for node in row.nodes:
            x = left + len(indent) + NUMBER_WIDTH + width * slot_of(node)
            side, is_selected = starter.other if slot_of(node) else starter, node is selected
            paper = mix(PANEL, ACCENT, 0.25) if is_selected else PANEL
            text = f" {node.column + 1}".ljust(width)
            sheet.put(x, y, text, TEXT, paper, marked=is_selected and not sheet.has_colour)
            sheet.put(x, y, GLYPHS[side], DISC_COLOURS[side])
            judgement = commentary.judgement(node) if commentary and not row.depth else None
            if judgement and not judgement.kept_result:
                sheet.put(
                    x + MOVE_WIDTH, y, remarks.grade(judgement), GRADE_COLOURS[judgement.grade]
                )


def draw_graph(sheet: Sheet, left: int, y: int, width: int, commentary: Commentary) -> None:
    """A taller bar is better for red. A long game is thinned out to fit."""
    values = commentary.graph()
    places = min(width, len(values))
    for x in range(places):
        if (value := values[x * len(values) // places]) is not None:
            bar = sparkline([(value + 1) / 2], is_unicode=True)
            sheet.put(left + x, y, bar, RED if value > 0 else YELLOW if value < 0 else MUTED)
    here = commentary.line.index(commentary.cursor) * places // len(values)
    sheet.put(left + here, y + 1, "↑", ACCENT)
