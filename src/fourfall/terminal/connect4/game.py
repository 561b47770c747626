"""The view of a Connect Four game: the board, and the panels beside it."""

from fourfall.connect4 import Grade
from fourfall.play.commands import Place
from fourfall.play.connect4 import wording
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.session import Phase
from fourfall.play.inputs import CLICK, POINT, Input
from fourfall.play.palette import (
    ACCENT,
    DISC_COLOURS,
    GOOD,
    GRADE_COLOURS,
    MUTED,
    PANEL,
    RESULT_COLOURS,
    TEXT,
    Colour,
    mix,
)
from fourfall.terminal.connect4.board import GLYPHS, NARROWEST, BoardView
from fourfall.terminal.ui.sheet import Sheet
from fourfall.terminal.ui.view import View

SIDE_WIDTH, GUTTER, TOP_PANEL_HEIGHT, LEAST_SIDE_HEIGHT = 31, 2, 9, 21
ROWS_ABOVE, ROWS_BELOW = 3, 3  # the title, the disc in hand and the numbers; verdicts and keys
BOARD_KEYS = {Phase.CHOOSING: ["←→ Enter drop"], Phase.REVIEWING: ["←→ step"]}


class Connect4View(View[Connect4Page]):
    _board: BoardView | None = None

    @property
    def least_size(self) -> tuple[int, int]:
        rules, (width, height) = self.page.session.position.rules, super().least_size
        width = max(NARROWEST * rules.columns + 1 + GUTTER + SIDE_WIDTH, width)
        return width, max(rules.rows + ROWS_ABOVE + ROWS_BELOW, height)

    def handle(self, event: Input) -> bool:
        if event.name not in (CLICK, POINT) or not self._board:
            return False
        column = self._board.column_at(event.cell[0])
        return column is not None and self.page.handle(event._replace(cell=(column, 0)))

    def draw(self, sheet: Sheet) -> None:
        page, position = self.page, self.page.session.position
        room = sheet.width - SIDE_WIDTH - GUTTER, sheet.height - ROWS_ABOVE - ROWS_BELOW
        board = self._board = BoardView(sheet, position.rules, *room)
        board.left = (room[0] - board.width) // 2
        board.top = ROWS_ABOVE + (room[1] - board.height) // 2
        self._draw_board(sheet, board)
        self._draw_verdicts(sheet, board)
        sheet.put(1, 0, page.title, bold=True)
        sheet.put(len(page.title) + 3, 0, page.subtitle, GOOD if position.outcome else MUTED)
        height = min(max(board.height + 4, LEAST_SIDE_HEIGHT), sheet.height - 2)
        left, top = board.left + board.width + GUTTER, (sheet.height - height) // 2
        self._draw_top_panel(sheet, left, top)
        self._draw_moves(sheet, left, top + TOP_PANEL_HEIGHT, height - TOP_PANEL_HEIGHT)
        sheet.centre(sheet.width // 2, sheet.height - 1, self._footer(sheet.width), MUTED)

    def _footer(self, width: int) -> str:
        """As many keys as fit, of the commands that have a button in the window."""
        commands = sorted(self.page.commands(), key=lambda command: not command.is_button)
        hints = [c.hint for c in commands if c.enabled and c.place is not Place.KEY]
        parts = BOARD_KEYS.get(self.page.session.phase, []).copy()
        parts += [f"{caps[0]} {label.lower()}" for caps, label in hints if caps != ["?"]]
        while len(footer := "  ".join([*parts, "? help", "Q leave"])) > width:
            parts.pop()
        return footer

    def _draw_board(self, sheet: Sheet, board: BoardView) -> None:
        page, session = self.page, self.page.session
        aim = page.hand.column if page.is_aiming else None
        board.draw(
            page.motion.discs(), {} if page.motion.is_moving else page.commentary.marks(), aim
        )
        for column in range(session.position.rules.columns):
            ink = TEXT if column == aim else MUTED
            sheet.centre(board.middle_of(column), board.top - 1, str(column + 1), ink)
        if aim is not None and not page.motion.is_entering:
            mover = session.match.lineup.colour_of(session.position.turn)
            _put_disc(sheet, board.middle_of(aim), board.top - 2, mover)

    def _draw_verdicts(self, sheet: Sheet, board: BoardView) -> None:
        best = self.page.analysis.best(self.page.session.position)
        for column, verdict in self.page.commentary.verdicts().items():
            parts = wording.short_verdict(verdict)
            if board.pitch <= max(map(len, parts)):
                parts = wording.shortest_verdict(verdict)
            for y, text in enumerate(filter(None, parts), start=board.top + board.height):
                colour = RESULT_COLOURS[verdict.result]
                sheet.centre(board.middle_of(column), y, text, colour, bold=column in best)

    def _draw_top_panel(self, sheet: Sheet, left: int, top: int) -> None:
        commentary, match = self.page.commentary, self.page.session.match
        x, width, is_review = left + 2, SIDE_WIDTH - 4, self.page.session.phase is Phase.REVIEWING
        sheet.panel(left, top, SIDE_WIDTH, TOP_PANEL_HEIGHT, "Review" if is_review else "Players")
        if is_review:
            heading, text = commentary.lesson()
            sheet.put(x, top + 1, heading, bold=True)
            sheet.paragraph(x, top + 2, width, text, MUTED)
            return
        for colour, y in zip(Colour, (top + 1, top + 3), strict=True):
            status = wording.status(self.page.session, colour)
            status += f"   {match.wins[colour]}" if match.wins else ""
            _put_disc(sheet, x, y, colour)
            sheet.put(x + 2, y, match.lineup.names[colour], bold=True)
            sheet.put(x + width - len(status), y, status, ACCENT)
            sheet.put(x + 2, y + 1, wording.detail(match.lineup, colour)[: width - 1], MUTED)
        if (hint := commentary.hint) is not None:
            sheet.put(x, top + 6, f"Hint: column {hint + 1}", GOOD)
        elif commentary.shows_analysis or commentary.wants_hint:
            sheet.paragraph(x, top + 6, width, commentary.evaluation())

    def _draw_moves(self, sheet: Sheet, left: int, top: int, height: int) -> None:
        commentary, session = self.page.commentary, self.page.session
        moves, room, shown = list(enumerate(session.line[1:])), height - 2, commentary.listed_move
        first = max(min(shown - room // 2, len(moves) - room), 0)
        sheet.panel(left, top, SIDE_WIDTH, height, "Moves")
        for y, (index, node) in enumerate(moves[first : first + room], start=top + 1):
            paper = mix(PANEL, ACCENT, 0.25) if index == shown else PANEL
            line = f"{index // 2 + 1:3}   {node.column + 1}".ljust(SIDE_WIDTH - 2)
            sheet.put(
                left + 1, y, line, TEXT, paper, marked=index == shown and not sheet.has_colour
            )
            _put_disc(
                sheet, left + 5, y, session.match.lineup.colour_of(node.position.turn.opponent)
            )
            if (judgement := commentary.judgement(node)) and judgement.grade is not Grade.BEST:
                sheet.put(left + 11, y, wording.grade(judgement), GRADE_COLOURS[judgement.grade])


def _put_disc(sheet: Sheet, x: int, y: int, colour: Colour) -> None:
    sheet.put(x, y, GLYPHS[colour], DISC_COLOURS[colour], bold=True)
