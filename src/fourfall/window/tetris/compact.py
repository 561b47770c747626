"""A well with narrow panels, for the screens that need room beside it."""

from pygame import FRect

from fourfall.screens.palette import BAD, MUTED, PANEL, WELL, YELLOW, mix
from fourfall.screens.tetris.effects import Effects, is_in_danger
from fourfall.screens.tetris.round import Moment
from fourfall.screens.tetris.wording import waiting_rows
from fourfall.storage.settings import Settings
from fourfall.tetris import Game
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.stack import SPAWN_ROWS
from fourfall.window.tetris.flashes import draw_play
from fourfall.window.tetris.panels import draw_call_out, draw_waiting_pieces
from fourfall.window.tetris.well import RADIUS, RIM, WellView
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow
from fourfall.window.ui.theme import CAPTION, GAP, SMALL_GAP, STRONG

SIDE_SHARE, WIDEST_SIDE = 0.17, 104
METER_WIDTH, METER_GAP = 10, 4
HOLD_SHAPE, NEXT_SHAPE = 0.95, 3.3  # each panel's height, in widths


class Compact:
    """`left` and `right` are what remains of the two columns, below their panels."""

    def __init__(self, canvas: Canvas, room: FRect, game: Game) -> None:
        self.game, width = game, min(room.w * SIDE_SHARE, WIDEST_SIDE)
        gap = METER_WIDTH + 2 * METER_GAP if MODES[game.mode].has_opponent else SMALL_GAP
        inside = room.inflate(-2 * (width + RIM) - gap - SMALL_GAP, 0).move(
            (gap - SMALL_GAP) / 2, 0
        )
        self.well = well = WellView(canvas, game, inside)
        top = well.rect.top + SPAWN_ROWS * well.size
        column = FRect(0, top, width, well.frame.bottom - top)
        left, right = (
            Flow(column.move_to(right=well.frame.left - gap)),
            Flow(column.move_to(left=well.frame.right + SMALL_GAP)),
        )
        self._hold = left.take(width * HOLD_SHAPE, GAP)
        self._next = right.take(width * NEXT_SHAPE, GAP)
        self.left, self.right = left.rest, right.rest
        self.meter = column.move_to(w=METER_WIDTH).move_to(right=well.frame.left - METER_GAP)

    def draw(
        self,
        canvas: Canvas,
        settings: Settings,
        effects: Effects | None = None,
        *,
        hidden: bool = False,
        moment: Moment | None = None,
    ) -> None:
        game, well, is_versus = self.game, self.well, MODES[self.game.mode].has_opponent
        scenery = well.frame.unionall([self._hold, self._next])
        canvas.backdrop(
            (well.rows, well.columns, is_versus), scenery, lambda: self._draw_scenery(canvas)
        )
        if is_versus:
            self._draw_meter(canvas)
        if hidden:
            return
        if is_in_danger(game) and not moment:
            self._draw_danger(canvas)
        draw_waiting_pieces(
            canvas, _inside(self._hold).rest, _inside(self._next), game, settings.patterns
        )
        if effects:
            draw_play(canvas, well, game, settings, effects, moment)
            words = Flow(self.left).take(self.left.h / 2)
            draw_call_out(canvas, words, effects, has_points=not is_versus)
        else:
            well.draw_game(canvas, game, settings)

    def _draw_scenery(self, canvas: Canvas) -> None:
        self.well.draw_grid(canvas)
        for rect, caption in ((self._hold, "Hold"), (self._next, "Next")):
            canvas.box(rect, PANEL, RADIUS)
            canvas.label(
                caption, Flow(rect.inflate(-GAP, -GAP)).take(CAPTION.line), CAPTION, MUTED, CENTRE
            )
        if MODES[self.game.mode].has_opponent:
            canvas.box(self.meter, PANEL, METER_WIDTH / 2)

    def _draw_meter(self, canvas: Canvas) -> None:
        """A cell high for each row. It turns red when the garbage can rise."""
        flow = Flow(self.meter.move_to(h=self.meter.h - RIM))
        for rows, can_rise in waiting_rows(self.game):
            if (height := min(rows * self.well.size, flow.rest.h)) > 2:
                canvas.box(
                    flow.bottom(height).inflate(0, -2), BAD if can_rise else YELLOW, METER_WIDTH / 2
                )

    def _draw_danger(self, canvas: Canvas) -> None:
        well = self.well
        canvas.box(Flow(well.rect).take(SPAWN_ROWS * well.size), mix(WELL, BAD, 0.22), RIM)
        canvas.box(well.frame, BAD, RADIUS, outline=2)
        tag = (
            Flow(well.frame.inflate(-well.frame.w * 0.6, 0))
            .take(STRONG.line)
            .move(0, -STRONG.line / 2)
        )
        canvas.box(tag, BAD, tag.h / 2)
        canvas.label("Danger", tag, STRONG, WELL, CENTRE)


def _inside(panel: FRect) -> Flow:
    flow = Flow(panel.inflate(-GAP, -GAP))
    flow.take(CAPTION.line)
    return flow
