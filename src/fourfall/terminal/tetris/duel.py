"""A well with narrow columns beside it. Two of them fit 80 characters."""

from collections.abc import Mapping

from fourfall.screens.commands import KeyHint
from fourfall.screens.palette import ACCENT, BAD, LINE, MUTED, YELLOW
from fourfall.screens.tetris.effects import Effects, is_in_danger
from fourfall.screens.tetris.round import Moment
from fourfall.screens.tetris.wording import waiting_rows
from fourfall.storage.settings import Settings
from fourfall.terminal.tetris.well import WellView
from fourfall.terminal.ui.sheet import Sheet, shortened
from fourfall.tetris import Game

COLUMN, LEAST_HEIGHT = 9, 23
SHORT = {"Keys/piece": "Keys/pc", "Finesse faults": "Faults", "Attack/min": "Att/min"}


def least_size(game: Game) -> tuple[int, int]:
    return 2 * _width(game), max(game.rows + 1, LEAST_HEIGHT)


def _width(game: Game) -> int:
    return 2 * game.columns + 2 + 2 * COLUMN


class Board:
    """`side` is 0 for the left half of the screen, and 1 for the right."""

    def __init__(self, sheet: Sheet, game: Game, settings: Settings, side: int) -> None:
        self.sheet, self.game = sheet, game
        self.well = WellView(
            sheet, game, settings, sheet.width // 2 + (2 * side - 1) * _width(game) // 2
        )
        self._left, self._right = self.well.left - 1 - COLUMN, self.well.right + 1
        self._top = max(min(self.well.top, sheet.height - LEAST_HEIGHT), 0)

    def draw(
        self,
        effects: Effects | None = None,
        *,
        hidden: bool = False,
        moment: Moment | None = None,
        has_ghost: bool = True,
    ) -> None:
        is_dangerous = is_in_danger(self.game) and not (hidden or moment)
        self.well.draw_empty(BAD if is_dangerous else LINE)
        hold, previews = self._left + COLUMN // 2, self._right + COLUMN // 2
        self.sheet.centre(hold, self._top + 1, "Hold", MUTED)
        self.sheet.centre(previews, self._top + 1, "Next", MUTED)
        if hidden:
            return
        self.well.say(0, "Danger" * is_dangerous, BAD)
        self.well.draw_game(moment, has_ghost=has_ghost)
        self.well.draw_waiting_pieces(hold, previews, self._top + 2)
        self._draw_meter()
        if effects and (call_out := effects.call_out):
            words = f"{call_out.spin} {call_out.rows}".split()
            words += [f"Sent {flight.rows}" for flight in effects.flights()]
            for y, word in enumerate(words, start=self._top + 6):
                self.sheet.centre(hold, y, word, YELLOW, bold=True)

    def draw_name(self, name: str, wins: int, needed: int) -> None:
        pips = "●" * wins + "○" * (needed - wins) if self.sheet.is_unicode else f"{wins}/{needed}"
        room = max(self.well.width - len(pips) - 3, 2)
        self.well.say(self.well.height, f" {shortened(name, room)} {pips} ", ACCENT)

    def draw_figures(self, figures: Mapping[str, str]) -> None:
        first = self._top + LEAST_HEIGHT - 1 - 2 * len(figures)
        for index, (caption, value) in enumerate(figures.items()):
            self.sheet.put(self._left + 1, first + 2 * index, SHORT.get(caption, caption), MUTED)
            self.sheet.put(self._left + 1, first + 2 * index + 1, value)

    def _draw_meter(self) -> None:
        """It stands in place of the left wall."""
        well = self.well
        inks = [
            BAD if can_rise else YELLOW
            for rows, can_rise in waiting_rows(self.game)
            for _ in range(rows)
        ]
        for height, ink in enumerate(inks[: well.height], start=1):
            self.sheet.put(
                well.left - 1,
                well.top + well.height - height,
                "█" if self.sheet.is_unicode else "#",
                ink,
            )


def draw_footer(sheet: Sheet, game: Game, legend: list[KeyHint]) -> None:
    """As many of the keys as fit, if there is a line for them."""
    hints = [f"{' '.join(caps)} {label.lower()}" for caps, label in legend]
    while len("  ".join(hints)) > sheet.width:
        del hints[len(hints) // 3]
    below = (sheet.height - game.rows - 1) // 2 + game.rows + 1
    sheet.centre(sheet.width // 2, below, "  ".join(hints), MUTED)
