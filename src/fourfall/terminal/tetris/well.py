"""A Tetris game as characters: the well, with its panels on either side."""

from collections.abc import Iterable

from fourfall.play.palette import BLOCKS, LINE, MUTED, TEXT, WELL, YELLOW, darker, mix
from fourfall.play.tetris.wording import CallOut, readout
from fourfall.terminal.ui.sheet import Sheet
from fourfall.tetris import Game, Piece
from fourfall.tetris.pieces import LOWEST, SHAPES, STATES, Cell
from fourfall.tetris.stack import EMPTY, GARBAGE, SPAWN_ROWS

PANEL_WIDTH, PANELS_HEIGHT = 14, 23


def least_size(game: Game) -> tuple[int, int]:
    return 2 * game.columns + 2 * PANEL_WIDTH + 4, max(game.rows + 1, PANELS_HEIGHT)


class WellView:
    """A cell is two characters by one, which is about square, or twice that where there is room."""

    def __init__(self, sheet: Sheet, game: Game, patterns: bool) -> None:
        self.sheet, self.game, self.patterns = sheet, game, patterns
        is_roomy = (
            sheet.height > 2 * game.rows and sheet.width >= least_size(game)[0] + 2 * game.columns
        )
        self.scale = 2 if is_roomy else 1
        self.width, self.height = 2 * self.scale * game.columns, self.scale * game.rows
        self.left, self.top = (sheet.width - self.width) // 2, (sheet.height - self.height - 1) // 2
        self.panels_top = max(min(self.top, sheet.height - PANELS_HEIGHT), 0)
        self.right_edge = self.left + self.width + PANEL_WIDTH + 2

    def draw(self, call_out: CallOut | None, ghost: bool, *, hidden: bool = False) -> None:
        game = self.game
        self._draw_empty()
        self._draw_panels()
        if hidden:
            return
        self._draw_waiting_pieces()
        if call_out:
            self._draw_call_out(call_out)
        for y, row in enumerate(game.stack[::-1]):
            for x, kind in enumerate(row):
                if kind != EMPTY:
                    self._fill([(x, y)], *self._block(kind, x + y))
        if not game.over:
            if ghost:
                self._fill(game.ghost.cells, "░░", BLOCKS[game.piece.kind], WELL)
            for x, y in game.piece.cells:
                self._fill([(x, y)], *self._block(game.piece.kind, x + y))

    def outline(self, piece: Piece) -> None:
        self._fill(piece.cells - self.game.piece.cells, "()", TEXT, mix(WELL, TEXT, 0.2))

    def _block(self, kind: str, parity: int) -> tuple[str, str, str]:
        """Neighbours differ a little in shade, so that the cells can be counted."""
        text = kind * 2 if self.patterns else "  " if self.sheet.has_colour else "[]"
        return text, WELL, darker(BLOCKS[kind], 0.1 * (parity % 2))

    def _fill(self, cells: Iterable[Cell], text: str, ink: str, paper: str) -> None:
        for x, y in cells:
            for line in range(self.scale if y < self.game.rows else 0):
                at = (
                    self.left + 2 * self.scale * x,
                    self.top + self.height - self.scale * y - line - 1,
                )
                self.sheet.put(*at, text * self.scale, ink, paper)

    def _draw_empty(self) -> None:
        dots = "·".rjust(2 * self.scale) * self.game.columns
        for line in range(self.height):
            is_field = line >= SPAWN_ROWS * self.scale
            inside = dots if is_field and line % self.scale == 0 else ""
            inside = "┄" * self.width if line == SPAWN_ROWS * self.scale - 1 else inside
            self.sheet.put(self.left - 1, self.top + line, f"│{' ' * self.width}│", LINE)
            self.sheet.put(self.left, self.top + line, inside.ljust(self.width), LINE, WELL)
        self.sheet.put(self.left - 1, self.top + self.height, f"╰{'─' * self.width}╯", LINE)

    def _draw_panels(self) -> None:
        sheet, game, top = self.sheet, self.game, self.panels_top
        left, right = self._panel_lefts()
        sheet.panel(left, top, PANEL_WIDTH, 6, "Hold")
        sheet.panel(right, top, PANEL_WIDTH, 17, "Next")
        sheet.panel(left, top + 14, PANEL_WIDTH, 9, game.mode.title())
        figures, inside = readout(game), PANEL_WIDTH - 3
        for index, figure in enumerate([figures.clock, figures.lines, figures.pace]):
            sheet.put(left + 2, top + 15 + 2 * index, figure.caption, MUTED)
            sheet.put(left + 2, top + 16 + 2 * index, figure.value, bold=True)
        sheet.panel(right, top + 17, PANEL_WIDTH, 6, figures.lead.caption)
        sheet.put(right + 2, top + 18, figures.lead.value[:inside], bold=True)
        second = [" ".join(figures.second), figures.to_go] if figures.to_go else figures.second
        for y, line in enumerate(second, start=top + 20):
            sheet.put(right + 2, y, line[:inside], MUTED)

    def _draw_waiting_pieces(self) -> None:
        game, top, (left, right) = self.game, self.panels_top, self._panel_lefts()
        if game.held:
            self._loose_piece(game.held, left, top + 3, grey=not game.can_hold)
        for index, kind in enumerate(game.queue):
            self._loose_piece(kind, right, top + 3 + 3 * index)

    def _draw_call_out(self, call_out: CallOut) -> None:
        lines = [*call_out.chains, call_out.spin, call_out.rows, call_out.points]
        for y, line in enumerate(filter(None, lines), start=self.panels_top + 7):
            colour = YELLOW if line in call_out.chains else TEXT
            self.sheet.put(self.left - 2 - len(line), y, line, colour, bold=True)

    def _panel_lefts(self) -> tuple[int, int]:
        return self.left - PANEL_WIDTH - 2, self.left + self.width + 2

    def _loose_piece(self, kind: str, left: int, bottom: int, *, grey: bool = False) -> None:
        cells = SHAPES[kind][STATES[0]]
        left += PANEL_WIDTH // 2 - max(x for x, _ in cells) - 1
        for x, y in cells:
            self.sheet.put(
                left + 2 * x,
                bottom - y + LOWEST[kind][STATES[0]],
                *self._block(GARBAGE if grey else kind, x + y),
            )
