"""Which view draws which page."""

from collections.abc import Callable, Mapping

from fourfall.screens.connect4.analysis import AnalysisPage
from fourfall.screens.connect4.board import BoardPage, MorePage
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.history import Connect4History
from fourfall.screens.connect4.learn import LearnPage
from fourfall.screens.connect4.menu import Connect4Menu
from fourfall.screens.connect4.puzzles.themes import ThemesPage
from fourfall.screens.connect4.setup import SetupPage
from fourfall.screens.dates.page import DatesPage
from fourfall.screens.dialogs import HelpPage, PromptPage
from fourfall.screens.home import HomePage
from fourfall.screens.online import LinkPage
from fourfall.screens.pages import Page
from fourfall.screens.people import PeoplePage
from fourfall.screens.settings import SettingsPage
from fourfall.screens.tetris import history
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris.replay import ReplayPage
from fourfall.screens.tetris.report import ReportPage
from fourfall.screens.tetris.review import ReviewPage
from fourfall.screens.tetris.trainer import TrainerPage
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_controls import HandlingPage, SharedKeysPage
from fourfall.window.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.window.connect4.history import Connect4HistoryView
from fourfall.window.connect4.learn import LearnView, ThemesView
from fourfall.window.connect4.menu import Connect4MenuView, SetupView
from fourfall.window.connect4.more import MoreView
from fourfall.window.dates.view import DatesView
from fourfall.window.dialogs import DialogView, HelpView, LinkView, PromptView
from fourfall.window.home import HomeView
from fourfall.window.people import PeopleView
from fourfall.window.settings import SettingsView, SharedKeysView
from fourfall.window.tetris.controls import HandlingView
from fourfall.window.tetris.game import TetrisView, VersusView
from fourfall.window.tetris.history import TetrisHistoryView
from fourfall.window.tetris.menu import TetrisMenuView
from fourfall.window.tetris.practice import PracticeView, TrainerView
from fourfall.window.tetris.replay import ReplayView
from fourfall.window.tetris.report import ReportView
from fourfall.window.tetris.review import ReviewView
from fourfall.window.ui.view import View

VIEWS: Mapping[type[Page], Callable[..., View[Page]]] = {
    Page: DialogView,
    HelpPage: HelpView,
    PeoplePage: PeopleView,
    HomePage: HomeView,
    SettingsPage: SettingsView,
    HandlingPage: HandlingView,
    SharedKeysPage: SharedKeysView,
    LinkPage: LinkView,
    PromptPage: PromptView,
    Connect4Menu: Connect4MenuView,
    SetupPage: SetupView,
    Connect4History: Connect4HistoryView,
    BoardPage: BoardView,
    MorePage: MoreView,
    Connect4Page: Connect4View,
    AnalysisPage: AnalysisView,
    LearnPage: LearnView,
    ThemesPage: ThemesView,
    TetrisMenu: TetrisMenuView,
    TetrisPage: TetrisView,
    VersusPage: VersusView,
    PracticePage: PracticeView,
    TrainerPage: TrainerView,
    ReviewPage: ReviewView,
    ReportPage: ReportView,
    history.TetrisHistory: TetrisHistoryView,
    ReplayPage: ReplayView,
    DatesPage: DatesView,
}
