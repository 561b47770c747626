"""The views of a Tetris game and of a replay."""

from fourfall.play.commands import KeyHint
from fourfall.play.inputs import Input
from fourfall.play.palette import ACCENT, MUTED, TEXT
from fourfall.play.tetris import wording
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.replay import ReplayPage
from fourfall.play.tetris.round import Phase
from fourfall.terminal.tetris.well import WellView, least_size
from fourfall.terminal.ui.menu import Menu
from fourfall.terminal.ui.sheet import Sheet
from fourfall.terminal.ui.view import View
from fourfall.tetris.replay import Tally

ROOMY_LEGEND = 7  # up to this many keys have a blank line between them


class Intermission(Menu[TetrisPage]):
    """The pause, or the results."""

    width, hint = 34, ""

    def title(self) -> str:
        return self.page.dialog_title

    def text(self) -> list[str]:
        if not self.page.game.over:
            return []
        figures = wording.figures(Tally.of(self.page.game)).items()
        return [*(f"{name:12}{n:>16}" for name, n in figures), "", self.page.keeper.comparison()]


class TetrisView(View[TetrisPage]):
    def __init__(self, page: TetrisPage) -> None:
        super().__init__(page)
        self._menu = Intermission(page)

    @property
    def least_size(self) -> tuple[int, int]:
        return least_size(self.page.game)

    def handle(self, event: Input) -> bool:
        return bool(self.page.dialog_title) and self._menu.handle(event)

    def draw(self, sheet: Sheet) -> None:
        page, settings, middle = self.page, self.page.profile.settings, sheet.width // 2
        view = WellView(sheet, page.game, settings.patterns)
        view.draw(
            page.side.effects.call_out, settings.ghost, hidden=page.round.phase is Phase.PAUSED
        )
        _draw_legend(sheet, view, page.legend())
        if page.dialog_title:
            self._menu.draw(sheet)
            return
        self._menu.selected = 0
        if page.target:
            view.outline(page.target)
        sheet.centre(middle, view.top, page.advice, ACCENT, bold=True)
        if page.caveat:  # on the floor, where it covers no piece
            sheet.centre(middle, view.top + view.height, f" {page.caveat} ", MUTED)
        if page.round.countdown:
            sheet.centre(
                middle, view.top + view.height // 3, f" {page.round.countdown} ", bold=True
            )


class ReplayView(View[ReplayPage]):
    @property
    def least_size(self) -> tuple[int, int]:
        return least_size(self.page.game)

    def draw(self, sheet: Sheet) -> None:
        settings = self.page.profile.settings
        view = WellView(sheet, self.page.game, settings.patterns)
        view.draw(self.page.effects.call_out, settings.ghost)
        sheet.centre(sheet.width // 2, view.top, self.page.title, MUTED)
        _draw_legend(sheet, view, self.page.legend())


def _draw_legend(sheet: Sheet, view: WellView, legend: list[KeyHint]) -> None:
    left, step = view.right_edge + 2, 3 if len(legend) <= ROOMY_LEGEND else 2
    if left + max(len(hint.label) for hint in legend) > sheet.width:
        return  # How to play has the keys
    for index, (caps, label) in enumerate(legend):
        sheet.put(left, view.panels_top + 1 + step * index, " ".join(caps), TEXT)
        sheet.put(left, view.panels_top + 2 + step * index, label, MUTED)
