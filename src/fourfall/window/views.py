"""Which view draws which page."""

from collections.abc import Callable, Mapping

from fourfall.play.connect4.analysis import AnalysisPage
from fourfall.play.connect4.board import BoardPage
from fourfall.play.connect4.choices import SetupPage
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.menu import Connect4Menu
from fourfall.play.connect4.progress import ProgressPage
from fourfall.play.connect4.puzzles.menu import PuzzlesMenu
from fourfall.play.dates.page import DatesPage
from fourfall.play.dialogs import HelpPage
from fourfall.play.home import HomePage
from fourfall.play.lists import ListPage
from fourfall.play.online.lobby import LobbyPage
from fourfall.play.pages import Page
from fourfall.play.prompt import PromptPage
from fourfall.play.settings import SettingsPage
from fourfall.play.tetris import history
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.handling import HandlingPage
from fourfall.play.tetris.menu import TetrisMenu
from fourfall.play.tetris.practice import PracticePage
from fourfall.play.tetris.rebinding import SharedKeysPage
from fourfall.play.tetris.replay import ReplayPage
from fourfall.play.tetris.report import ReportPage
from fourfall.play.tetris.review import ReviewPage
from fourfall.play.tetris.versus import VersusPage
from fourfall.window.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.window.connect4.menu import Connect4MenuView, SetupView
from fourfall.window.connect4.progress import ProgressView
from fourfall.window.connect4.puzzles import PuzzlesMenuView
from fourfall.window.dates.view import DatesView
from fourfall.window.dialogs import DialogView, HelpView
from fourfall.window.home import HomeView
from fourfall.window.lists import ListView
from fourfall.window.lobby import LobbyView
from fourfall.window.prompt import PromptView
from fourfall.window.settings import SettingsView, SharedKeysView
from fourfall.window.tetris.game import TetrisView, VersusView
from fourfall.window.tetris.handling import HandlingView
from fourfall.window.tetris.menu import TetrisMenuView
from fourfall.window.tetris.practice import PracticeView
from fourfall.window.tetris.progress import TetrisProgressView
from fourfall.window.tetris.records import RecordsView
from fourfall.window.tetris.replay import ReplayView
from fourfall.window.tetris.report import ReportView
from fourfall.window.tetris.review import ReviewView
from fourfall.window.ui.view import View

VIEWS: Mapping[type[Page], Callable[..., View[Page]]] = {
    Page: DialogView,
    HelpPage: HelpView,
    ListPage: ListView,
    HomePage: HomeView,
    SettingsPage: SettingsView,
    HandlingPage: HandlingView,
    SharedKeysPage: SharedKeysView,
    LobbyPage: LobbyView,
    PromptPage: PromptView,
    Connect4Menu: Connect4MenuView,
    SetupPage: SetupView,
    ProgressPage: ProgressView,
    BoardPage: BoardView,
    Connect4Page: Connect4View,
    AnalysisPage: AnalysisView,
    PuzzlesMenu: PuzzlesMenuView,
    TetrisMenu: TetrisMenuView,
    TetrisPage: TetrisView,
    VersusPage: VersusView,
    PracticePage: PracticeView,
    ReviewPage: ReviewView,
    ReportPage: ReportView,
    history.RecordsPage: RecordsView,
    history.ProgressPage: TetrisProgressView,
    ReplayPage: ReplayView,
    DatesPage: DatesView,
}
