"""A well with its panels: wide ones for a solo game, and narrow ones so that two wells fit."""

from collections.abc import Mapping

from fourfall.screens.commands import KeyHint
from fourfall.screens.palette import ACCENT, BAD, LINE, MUTED, TEXT, YELLOW
from fourfall.screens.tetris.wording import SHORT, game_name, panel_figures, waiting_rows
from fourfall.screens.tetris_well.effects import PERFECT_CLEAR, CallOut, Effects, is_in_danger
from fourfall.screens.tetris_well.round import EndAnimation
from fourfall.storage.settings import Settings
from fourfall.terminal.tetris.well import WellView
from fourfall.terminal.ui.sheet import Sheet, shortened
from fourfall.tetris import Game

PANEL_WIDTH, PANELS_HEIGHT = 14, 23
COLUMN, LEAST_HEIGHT = 9, 23


def wide_size(game: Game) -> tuple[int, int]:
    return 2 * game.columns + 2 * PANEL_WIDTH + 4, max(game.rows + 1, PANELS_HEIGHT)


def _wall_colour(call_out: CallOut | None) -> str:
    return YELLOW if call_out and call_out.is_big else LINE


def _announce_perfect_clear(well: WellView, call_out: CallOut | None) -> None:
    """A terminal has one size of letter, so these are spaced capitals."""
    if call_out and call_out.is_perfect:
        for line, word in enumerate(PERFECT_CLEAR.upper().split()):
            spaced = " ".join(word)
            well.say(
                well.height // 2 + 2 * line - 1,
                spaced if len(spaced) <= well.width else word,
                YELLOW,
            )


class WidePanels:
    """A well with wide panels. Its cells are twice as large where there is room."""

    def __init__(self, sheet: Sheet, game: Game, settings: Settings) -> None:
        self.sheet, self.game = sheet, game
        is_roomy = (
            sheet.height > 2 * game.rows and sheet.width >= wide_size(game)[0] + 2 * game.columns
        )
        self.well = well = WellView(sheet, game, settings, sheet.width // 2, 2 if is_roomy else 1)
        self.top = max(min(well.top, sheet.height - PANELS_HEIGHT), 0)
        self._left, self._right = well.left - PANEL_WIDTH - 2, well.right + 2
        self.right_edge = self._right + PANEL_WIDTH

    def draw(
        self, call_out: CallOut | None, *, hidden: bool = False, ending: EndAnimation | None = None
    ) -> None:
        self.well.draw_empty(_wall_colour(call_out))
        self._draw_panels()
        if hidden:
            return
        _announce_perfect_clear(self.well, call_out)
        self.well.draw_game(ending)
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
        sheet.panel(left, top + 14, PANEL_WIDTH, 9, game_name(self.game)[: PANEL_WIDTH - 4])
        figures, inside = panel_figures(self.game), PANEL_WIDTH - 3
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


def narrow_size(game: Game) -> tuple[int, int]:
    return 2 * _width(game), max(game.rows + 1, LEAST_HEIGHT)


def _width(game: Game) -> int:
    return 2 * game.columns + 2 + 2 * COLUMN


class NarrowPanels:
    """A well with narrow columns, in half of the screen: `side` 0 is left, and 1 is right."""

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
        ending: EndAnimation | None = None,
        has_ghost: bool = True,
    ) -> None:
        is_dangerous = is_in_danger(self.game) and not (hidden or ending)
        call_out = effects.call_out if effects else None
        self.well.draw_empty(BAD if is_dangerous else _wall_colour(call_out))
        hold, previews = self._left + COLUMN // 2, self._right + COLUMN // 2
        self.sheet.centre(hold, self._top + 1, "Hold", MUTED)
        self.sheet.centre(previews, self._top + 1, "Next", MUTED)
        if hidden:
            return
        self.well.say(0, "Danger" * is_dangerous, BAD)
        _announce_perfect_clear(self.well, call_out)
        self.well.draw_game(ending, has_ghost=has_ghost)
        self.well.draw_waiting_pieces(hold, previews, self._top + 2)
        self._draw_meter()
        if effects and call_out:
            words = f"{call_out.spin} {call_out.rows}".split()
            words += [f"Sent {flight.rows}" for flight in effects.flying_attacks()]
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
        """The meter of waiting garbage, which is drawn over the left wall."""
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
