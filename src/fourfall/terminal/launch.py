"""Take over the terminal, on one screen or another."""

from fourfall.play.connect4.session import Session as Connect4Session
from fourfall.play.profile import Profile
from fourfall.play.tetris.session import Choice, Session
from fourfall.play.tetris.viewer import Viewer
from fourfall.terminal.app import App
from fourfall.terminal.connect4 import Connect4Screen
from fourfall.terminal.menus import Connect4Menu, Home, TetrisMenu
from fourfall.terminal.tetris import ReplayScreen, TetrisScreen


def home(profile: Profile) -> str | None:
    """Returns the name of a command to run next, if the player chose one."""
    app = App(profile)
    app.open(menu := Home(app))
    app.run()
    return menu.chosen


def connect4(profile: Profile, session: Connect4Session | None) -> None:
    app = App(profile)
    app.open(Connect4Screen(app, session) if session else Connect4Menu(app))
    app.run()


def tetris(profile: Profile, choice: Choice, at_once: bool) -> None:
    app = App(profile)
    app.open(TetrisScreen(app, Session(profile, choice)) if at_once else TetrisMenu(app, choice))
    app.run()


def replay(profile: Profile, viewer: Viewer) -> None:
    app = App(profile)
    app.open(ReplayScreen(app, viewer))
    app.run()
