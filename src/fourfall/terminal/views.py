"""Which view draws which page. Most pages are plain menus."""

from collections.abc import Callable, Mapping

from fourfall.play.connect4.analysis import AnalysisPage
from fourfall.play.connect4.board import BoardPage
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.progress import ProgressPage
from fourfall.play.connect4.puzzles.menu import PuzzlesMenu
from fourfall.play.dates.today import short_date
from fourfall.play.dialogs import HelpPage, LoadingPage
from fourfall.play.inputs import Input
from fourfall.play.lists import Entry, ListPage
from fourfall.play.online.lobby import LobbyPage
from fourfall.play.pages import BACK, Page
from fourfall.play.prompt import PromptPage
from fourfall.play.tetris import history
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.handling import HandlingPage
from fourfall.play.tetris.practice import PracticePage
from fourfall.play.tetris.rebinding import KeyPrompt
from fourfall.play.tetris.replay import ReplayPage
from fourfall.play.tetris.report import ReportPage
from fourfall.play.tetris.review import ReviewPage
from fourfall.play.tetris.versus import VersusPage
from fourfall.terminal.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.terminal.connect4.progress import ProgressView
from fourfall.terminal.lobby import LobbyView
from fourfall.terminal.prompt import PromptView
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
    ProgressPage: ProgressView,
    BoardPage: BoardView,
    Connect4Page: Connect4View,
    AnalysisPage: AnalysisView,
    TetrisPage: TetrisView,
    VersusPage: VersusView,
    PracticePage: PracticeView,
    ReplayPage: ReplayView,
    ReviewPage: ReviewView,
    ReportPage: ReportView,
    HandlingPage: HandlingView,
    history.ProgressPage: TetrisProgressView,
}
