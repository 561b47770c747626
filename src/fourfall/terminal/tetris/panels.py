"""A game as it looks in play and in a replay: the well, with its panels on either side."""

from collections.abc import Mapping

from fourfall.screens.palette import MUTED, TEXT, YELLOW
from fourfall.screens.tetris.round import Moment
from fourfall.screens.tetris.wording import CallOut, name_of, readout
from fourfall.storage.settings import Settings
from fourfall.terminal.tetris.well import WellView
from fourfall.terminal.ui.sheet import Sheet
from fourfall.tetris import Game

PANEL_WIDTH, PANELS_HEIGHT = 14, 23


def least_size(game: Game) -> tuple[int, int]:
    return 2 * game.columns + 2 * PANEL_WIDTH + 4, max(game.rows + 1, PANELS_HEIGHT)


class Panels:
    """The cells are twice as large where there is room."""

    def __init__(self, sheet: Sheet, game: Game, settings: Settings) -> None:
        self.sheet, self.game = sheet, game
        is_roomy = (
            sheet.height > 2 * game.rows and sheet.width >= least_size(game)[0] + 2 * game.columns
        )
        self.well = well = WellView(sheet, game, settings, sheet.width // 2, 2 if is_roomy else 1)
        self.top = max(min(well.top, sheet.height - PANELS_HEIGHT), 0)
        self._left, self._right = well.left - PANEL_WIDTH - 2, well.right + 2
        self.right_edge = self._right + PANEL_WIDTH

    def draw(
        self, call_out: CallOut | None, *, hidden: bool = False, moment: Moment | None = None
    ) -> None:
        self.well.draw_empty()
        self._draw_panels()
        if hidden:
            return
        self.well.draw_game(moment)
        half = PANEL_WIDTH // 2
        self.well.draw_waiting_pieces(self._left + half, self._right + half, self.top + 2)
        if call_out:
            self._draw_call_out(call_out)

    def draw_beside(self, figures: Mapping[str, str]) -> None:
        """To the left of the panels, as far as there is room."""
        first = self.top + PANELS_HEIGHT - 3 * len(figures)
        for index, (caption, value) in enumerate(figures.items()):
            for line, (text, ink) in enumerate(
                ((caption.replace("Finesse f", "F"), MUTED), (value, TEXT))
            ):
                self.sheet.put(
                    max(self._left - 1 - len(text), 0),
                    first + 3 * index + line,
                    text[: max(self._left - 1, 0)],
                    ink,
                )

    def _draw_panels(self) -> None:
        sheet, top, left, right = self.sheet, self.top, self._left, self._right
        sheet.panel(left, top, PANEL_WIDTH, 6, "Hold")
        sheet.panel(right, top, PANEL_WIDTH, 17, "Next")
        sheet.panel(left, top + 14, PANEL_WIDTH, 9, name_of(self.game)[: PANEL_WIDTH - 4])
        figures, inside = readout(self.game), PANEL_WIDTH - 3
        for index, figure in enumerate([figures.clock, figures.lines, figures.pace]):
            sheet.put(left + 2, top + 15 + 2 * index, figure.caption, MUTED)
            sheet.put(left + 2, top + 16 + 2 * index, figure.value, bold=True)
        sheet.panel(right, top + 17, PANEL_WIDTH, 6, figures.lead.caption)
        sheet.put(right + 2, top + 18, figures.lead.value[:inside], bold=True)
        second = [" ".join(figures.second), figures.to_go] if figures.to_go else figures.second
        for y, line in enumerate(second, start=top + 20):
            sheet.put(right + 2, y, line[:inside], MUTED)

    def _draw_call_out(self, call_out: CallOut) -> None:
        lines = [*call_out.chains, call_out.spin, call_out.rows, call_out.points]
        for y, line in enumerate(filter(None, lines), start=self.top + 7):
            colour = YELLOW if line in call_out.chains else TEXT
            self.sheet.put(self.well.left - 2 - len(line), y, line, colour, bold=True)
