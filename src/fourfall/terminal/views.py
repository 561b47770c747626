"""Which view draws which page. Most pages are plain menus."""

from collections.abc import Callable, Mapping

from fourfall.screens.connect4.analysis import AnalysisPage
from fourfall.screens.connect4.board import BoardPage, MorePage
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.history import Connect4History
from fourfall.screens.connect4.menu import FriendPage
from fourfall.screens.dialogs import HelpPage, LoadingPage, PromptPage
from fourfall.screens.online import LinkPage
from fourfall.screens.pages import Page
from fourfall.screens.people import PeoplePage
from fourfall.screens.tetris import history
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris.replay import ReplayPage
from fourfall.screens.tetris.report import ReportPage
from fourfall.screens.tetris.review import ReviewPage
from fourfall.screens.tetris.trainer import TrainerPage
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_controls import HandlingPage, KeyPrompt
from fourfall.terminal.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.terminal.dialogs import LinkView, PromptView
from fourfall.terminal.history import Connect4HistoryView, TetrisHistoryView
from fourfall.terminal.tetris.game import TetrisView, VersusView
from fourfall.terminal.tetris.report import ReportView
from fourfall.terminal.tetris.study import (
    HandlingView,
    PracticeView,
    ReplayView,
    ReviewView,
    TrainerView,
)
from fourfall.terminal.ui.menu import Menu
from fourfall.terminal.ui.view import View


class DialogView(Menu[Page]):
    width = 48  # narrower than a menu, so that it is seen to lie over one


class HelpView(Menu[HelpPage]):
    width = 60

    def text(self) -> list[str]:
        rows = [f"{label}: {' '.join(caps)}" for caps, label in self.page.keys]
        half = -(-len(rows) // 2)
        pairs = zip(rows[:half], [*rows[half:], ""], strict=False)
        return [self.page.about, "", *(f"{one:28}{other}" for one, other in pairs)]


VIEWS: Mapping[type[Page], Callable[..., View[Page]]] = {
    Page: Menu,
    KeyPrompt: DialogView,
    LoadingPage: DialogView,
    FriendPage: DialogView,
    PeoplePage: DialogView,
    HelpPage: HelpView,
    LinkPage: LinkView,
    PromptPage: PromptView,
    Connect4History: Connect4HistoryView,
    BoardPage: BoardView,
    MorePage: DialogView,
    Connect4Page: Connect4View,
    AnalysisPage: AnalysisView,
    TetrisPage: TetrisView,
    VersusPage: VersusView,
    PracticePage: PracticeView,
    TrainerPage: TrainerView,
    ReplayPage: ReplayView,
    ReviewPage: ReviewView,
    ReportPage: ReportView,
    HandlingPage: HandlingView,
    history.TetrisHistory: TetrisHistoryView,
}
