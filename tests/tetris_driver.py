"""Play Tetris through its pages, with no front end."""

from fourfall.screens.dialogs import LoadingPage
from fourfall.screens.inputs import Input, Stroke
from fourfall.screens.pages import Host, Stage
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris_well.round import RESUME_COUNTDOWN_MS

FRAME_MS = 50


class Player:
    def __init__(self, profile):
        self.stage = Stage(profile, Host())

    @property
    def game(self):
        return self.page.game

    def start(self, **wanted):
        """Open a game, and wait for its countdown."""
        self.page = TetrisPage(self.stage, NewGame(**wanted))
        self.stage.open(self.page)
        return self.wait(-self.game.time)

    def resume(self):
        """Continue the game that the menu offers."""
        self.stage.open(menu := TetrisMenu(self.stage))
        return self.load(menu.offer().run).wait(RESUME_COUNTDOWN_MS)

    def load(self, run):
        run()
        while isinstance(self.stage.page, LoadingPage):
            self.stage.advance(0)
        self.page = self.stage.page
        return self

    def wait(self, milliseconds):
        for _ in range(milliseconds // FRAME_MS):
            self.page.advance(FRAME_MS)
        return self

    def tap(self, *names):
        for name in names:
            self.stage.handle(Input(name, Stroke.TAP))
        return self

    def top_out(self):
        while not self.game.over:
            self.wait(250).tap("space")
        return self
