"""The views of a game alone and of a match, with the pause or the results over them."""

from typing import TypeVar

from fourfall.screens.commands import KeyHint
from fourfall.screens.inputs import Input
from fourfall.screens.palette import ACCENT, MUTED, TEXT
from fourfall.screens.tetris import wording
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.round_page import RoundPage
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_well.round import RoundPhase
from fourfall.terminal.tetris.panels import (
    NarrowPanels,
    WidePanels,
    draw_footer,
    narrow_size,
    wide_size,
)
from fourfall.terminal.tetris.report import REPORT_WIDTH, report_lines
from fourfall.terminal.tetris.well import WellView
from fourfall.terminal.ui.menu import Menu
from fourfall.terminal.ui.sheet import Cell, Sheet
from fourfall.terminal.ui.view import View
from fourfall.tetris.game.replay import GameTotals

ROOMY_LEGEND = 7  # up to this many keys have a blank line between them
PAUSE_WIDTH = 34

Played_co = TypeVar("Played_co", bound=RoundPage, covariant=True)


class PauseOrResultsMenu(Menu[RoundPage]):
    """The pause, or the results."""

    hint = ""

    def title(self) -> str:
        return self.page.dialog_title

    def text(self) -> list[str]:
        return report_lines(self.page.report()) if self.page.round.has_ended else []

    def draw(self, sheet: Sheet) -> None:
        self.width = REPORT_WIDTH if self.page.round.has_ended else PAUSE_WIDTH
        super().draw(sheet)


class RoundView(View[Played_co]):
    """Override `draw_wells`."""

    def __init__(self, page: Played_co) -> None:
        super().__init__(page)
        self._menu = PauseOrResultsMenu(page)

    def handle(self, event: Input) -> bool:
        return bool(self.page.dialog_title) and self._menu.handle(event)

    def draw(self, sheet: Sheet) -> None:
        self.draw_wells(sheet, self.page.round.phase is RoundPhase.PAUSED)
        if self.page.dialog_title:
            self._menu.draw(sheet)
        else:
            self._menu.selected = 0

    def draw_wells(self, sheet: Sheet, is_paused: bool) -> None:
        raise NotImplementedError

    def draw_words(self, well: WellView, advice: str, banner: str) -> None:
        well.say(0, advice, ACCENT)
        if words := banner or self.page.round.countdown:
            well.say(well.height // 3, f" {words} ")


class TetrisView(RoundView[TetrisPage]):
    @property
    def least_size(self) -> tuple[int, int]:
        return wide_size(self.page.game)

    def draw(self, sheet: Sheet) -> None:
        super().draw(sheet)
        for flake in self.page.confetti():
            x, y = int(flake.across * sheet.width), int(flake.down * sheet.height)
            if 0 <= x < sheet.width and sheet.rows[y][x] == Cell():
                sheet.put(x, y, flake.glyph, flake.colour)

    def draw_wells(self, sheet: Sheet, is_paused: bool) -> None:
        page, ending = self.page, self.page.round.end_animation(0)
        panels = WidePanels(sheet, page.game, page.profile.settings)
        panels.draw(page.side.effects.call_out, hidden=is_paused, ending=ending)
        draw_legend(sheet, panels, page.legend())
        panels.draw_beside(page.live_figures())
        if page.target and not is_paused:
            panels.well.outline(page.target)
        self.draw_words(
            panels.well, page.advice, wording.ending(GameTotals.of(page.game)) if ending else ""
        )
        if page.record_note:  # on the floor, where it covers no piece
            panels.well.say(panels.well.height, f" {page.record_note} ", MUTED)


class VersusView(RoundView[VersusPage]):
    @property
    def least_size(self) -> tuple[int, int]:
        return narrow_size(self.page.game)

    def draw_wells(self, sheet: Sheet, is_paused: bool) -> None:
        page = self.page
        for index, side in enumerate(page.round.sides):
            board = NarrowPanels(sheet, side.game, page.profile.settings, index)
            board.draw(side.effects, hidden=is_paused, ending=page.round.end_animation(index))
            board.draw_name(page.players[index].name, page.wins[index], page.first_to)
            board.draw_figures({"Pieces/s": wording.pace(side.game)} | page.live_figures(index))
            self.draw_words(board.well, page.advice if index else "", page.banner(index))
        draw_footer(sheet, page.game, page.players[0].legend())


def draw_legend(sheet: Sheet, panels: WidePanels, legend: list[KeyHint]) -> None:
    left, step = panels.right_edge + 2, 3 if len(legend) <= ROOMY_LEGEND else 2
    if left + max(len(hint.label) for hint in legend) > sheet.width:
        return  # How to play has the keys
    for index, (caps, label) in enumerate(legend):
        sheet.put(left, panels.top + 1 + step * index, " ".join(caps), TEXT)
        sheet.put(left, panels.top + 2 + step * index, label, MUTED)
