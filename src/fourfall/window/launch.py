"""Open the window on one screen or another."""

from collections.abc import Callable, Iterable

from fourfall.play.connect4.session import Session as Connect4Session
from fourfall.play.profile import Profile
from fourfall.play.tetris.session import Choice, Session
from fourfall.play.tetris.viewer import Viewer
from fourfall.window.app import App
from fourfall.window.connect4.game import Connect4Screen
from fourfall.window.connect4.setup import Connect4Setup
from fourfall.window.home import Home
from fourfall.window.tetris.game import TetrisScreen
from fourfall.window.tetris.replay import ReplayScreen
from fourfall.window.tetris.setup import TetrisSetup
from fourfall.window.ui.screen import Screen


def home(profile: Profile) -> None:
    _run(profile, lambda app: [])


def connect4(profile: Profile, session: Connect4Session | None) -> None:
    def screens(app: App) -> Iterable[Screen]:
        yield Connect4Setup(app)
        if session:
            yield Connect4Screen(app, session)

    _run(profile, screens)


def tetris(profile: Profile, choice: Choice, at_once: bool) -> None:
    def screens(app: App) -> Iterable[Screen]:
        yield TetrisSetup(app, choice)
        if at_once:
            yield TetrisScreen(app, Session(profile, choice))

    _run(profile, screens)


def replay(profile: Profile, viewer: Viewer) -> None:
    _run(profile, lambda app: [ReplayScreen(app, viewer)])


def _run(profile: Profile, screens: Callable[[App], Iterable[Screen]]) -> None:
    """Whatever ends the program, the screens are closed, and so their games are saved."""
    app = App(profile)
    try:
        app.open(Home(app))
        for screen in screens(app):
            app.open(screen)
        app.run()
    finally:
        app.shut_down()
