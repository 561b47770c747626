"""Which view draws which page. Most pages are plain menus."""

from collections.abc import Callable, Mapping

from fourfall.screens.connect4.analysis import AnalysisPage
from fourfall.screens.connect4.board import BoardPage, MorePage
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.history import Connect4ProgressPage
from fourfall.screens.connect4.puzzles.menu import PuzzlesMenu
from fourfall.screens.dates.context import short_date
from fourfall.screens.dialogs import HelpPage, LoadingPage, PromptPage
from fourfall.screens.inputs import Input
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.online import LobbyPage
from fourfall.screens.pages import BACK, Page
from fourfall.screens.tetris import history
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris.replay import ReplayPage
from fourfall.screens.tetris.report import ReportPage
from fourfall.screens.tetris.review import ReviewPage
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_controls import HandlingPage, KeyPrompt
from fourfall.terminal.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.terminal.connect4.history import Connect4ProgressView
from fourfall.terminal.dialogs import LobbyView, PromptView
from fourfall.terminal.tetris.game import TetrisView, VersusView
from fourfall.terminal.tetris.report import ReportView, TetrisProgressView
from fourfall.terminal.tetris.study import HandlingView, PracticeView, ReplayView, ReviewView
from fourfall.terminal.ui.menu import Item, Menu
from fourfall.terminal.ui.sheet import shortened
from fourfall.terminal.ui.view import View

ENTRY_WIDTH = 60


class DialogView(Menu[Page]):
    width = 48  # narrower than a menu, so that it is seen to lie over one


class HelpView(Menu[HelpPage]):
    width = 60

    def text(self) -> list[str]:
        rows = [f"{label}: {' '.join(caps)}" for caps, label in self.page.keys]
        half = -(-len(rows) // 2)
        pairs = zip(rows[:half], [*rows[half:], ""], strict=False)
        return [self.page.about, "", *(f"{one:28}{other}" for one, other in pairs)]


class ListView(Menu[ListPage]):
    width = 78

    @property
    def least_size(self) -> tuple[int, int]:
        return self.width, super().least_size[1]

    def text(self) -> list[str]:
        keys = [command.hint for command in self.page.commands() if command.name != BACK]
        hints = [f"{caps[0] if caps else 'Enter'}: {label.lower()}" for caps, label in keys[::-1]]
        return ["   ".join(hints) or self.page.when_empty]

    def items(self) -> list[Item]:
        entries = map(_entry_item, self.page.entries)
        return [*self.option_items(), *entries, self.command_item(self.page.back())]

    def handle(self, event: Input) -> bool:
        is_used = super().handle(event)
        self.page.select(self.selected - len(self.page.options()))
        return is_used


def _entry_item(entry: Entry) -> Item:
    words = entry.detail if entry.title in entry.detail else f"{entry.title}: {entry.detail}"
    label = shortened(words, ENTRY_WIDTH)
    return Item(label, short_date(entry.played), entry.open)


VIEWS: Mapping[type[Page], Callable[..., View[Page]]] = {
    Page: Menu,
    KeyPrompt: DialogView,
    LoadingPage: DialogView,
    PuzzlesMenu: DialogView,
    HelpPage: HelpView,
    LobbyPage: LobbyView,
    PromptPage: PromptView,
    ListPage: ListView,
    Connect4ProgressPage: Connect4ProgressView,
    BoardPage: BoardView,
    MorePage: DialogView,
    Connect4Page: Connect4View,
    AnalysisPage: AnalysisView,
    TetrisPage: TetrisView,
    VersusPage: VersusView,
    PracticePage: PracticeView,
    ReplayPage: ReplayView,
    ReviewPage: ReviewView,
    ReportPage: ReportView,
    HandlingPage: HandlingView,
    history.TetrisProgressPage: TetrisProgressView,
}
