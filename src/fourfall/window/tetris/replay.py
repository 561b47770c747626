"""The view of a replay."""

from fourfall.play.commands import Option
from fourfall.play.palette import MUTED
from fourfall.play.tetris import wording
from fourfall.play.tetris.replay import ReplayPage
from fourfall.window.tetris.panels import draw_game
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.options import Slider
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, MARGIN
from fourfall.window.ui.view import View

BAR_WIDTH, BAR_ROOM, SPEED_WIDTH, CLOCK_WIDTH = 740, 92, 200, 76


class ReplayView(View[ReplayPage]):
    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, Flow(canvas.area.inflate(-2 * MARGIN, 0))
        room.take(MARGIN)
        bar = Flow(around(room.bottom(BAR_ROOM).center, BAR_WIDTH, CONTROL_HEIGHT))
        draw_game(canvas, room.rest, page.game, page.profile.settings, page.effects)
        self.header(canvas)
        self.buttons(canvas, bar.left(CONTROL_HEIGHT, GAP))
        for option in page.options():
            self.add_option(canvas, bar.right(SPEED_WIDTH, GAP), option)
        clock = bar.right(CLOCK_WIDTH).midright
        canvas.figures(wording.clock(page.game.time), clock, BODY, MUTED, RIGHT)
        position = Option.of("Position", range(page.replay.duration + 1), page.time, page.seek)
        self.add(canvas, Slider(bar.rest, position.name, position, focusable=False))
