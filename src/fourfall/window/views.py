"""Which view draws which page."""

from collections.abc import Callable, Mapping

from fourfall.play.connect4.analysis import AnalysisPage
from fourfall.play.connect4.board import BoardPage
from fourfall.play.connect4.choices import SetupPage
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.menu import Connect4Menu
from fourfall.play.connect4.progress import ProgressPage
from fourfall.play.connect4.puzzles.menu import PuzzlesMenu
from fourfall.play.dates import DatesPage
from fourfall.play.dialogs import HelpPage
from fourfall.play.home import HomePage
from fourfall.play.lists import ListPage
from fourfall.play.pages import Page
from fourfall.play.prompt import PromptPage
from fourfall.play.settings import SettingsPage
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.menu import RecordsPage, TetrisMenu
from fourfall.play.tetris.replay import ReplayPage
from fourfall.window.connect4.game import AnalysisView, BoardView, Connect4View
from fourfall.window.connect4.menu import Connect4MenuView, SetupView
from fourfall.window.connect4.progress import ProgressView
from fourfall.window.connect4.puzzles import PuzzlesMenuView
from fourfall.window.dates.view import DatesView
from fourfall.window.dialogs import DialogView, HelpView
from fourfall.window.home import HomeView
from fourfall.window.lists import ListView
from fourfall.window.prompt import PromptView
from fourfall.window.settings import SettingsView
from fourfall.window.tetris.game import TetrisView
from fourfall.window.tetris.menu import TetrisMenuView
from fourfall.window.tetris.records import RecordsView
from fourfall.window.tetris.replay import ReplayView
from fourfall.window.ui.view import View

VIEWS: Mapping[type[Page], Callable[..., View[Page]]] = {
    Page: DialogView,
    HelpPage: HelpView,
    ListPage: ListView,
    HomePage: HomeView,
    SettingsPage: SettingsView,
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
    RecordsPage: RecordsView,
    ReplayPage: ReplayView,
    DatesPage: DatesView,
}
