"""A well with narrow panels, and two of them side by side with the attacks between them."""

from collections.abc import Sequence

from pygame import FRect

from fourfall._support.faces import Mood
from fourfall._support.levels import Level
from fourfall.screens.palette import (
    ACCENT,
    BAD,
    INK,
    LIP,
    MUTED,
    PANEL,
    RED,
    WELL,
    YELLOW,
    darker,
    mix,
    themed,
)
from fourfall.screens.tetris.wording import waiting_rows
from fourfall.screens.tetris_well.effects import Effects, FlyingAttack, is_in_danger
from fourfall.screens.tetris_well.round import EndAnimation
from fourfall.storage.settings import Settings
from fourfall.tetris import Game
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.stack import SPAWN_ROWS
from fourfall.window.tetris.well import RADIUS, RIM, WellView, draw_play
from fourfall.window.tetris.wide_panels import draw_call_out, draw_waiting_pieces
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns
from fourfall.window.ui.parts import slab
from fourfall.window.ui.theme import CAPTION, GAP, LIP_HEIGHT, SMALL_GAP, STRONG

SIDE_SHARE, WIDEST_SIDE = 0.145, 96
METER_WIDTH, METER_GAP = 10, 4
HOLD_SHAPE, NEXT_SHAPE = 0.95, 3.3  # each panel's height, in widths
WIDEST, TOP = 1_200, 70
PIP, PIP_GAP, NAME_LINES = 12, 4, 2
SHOT, SHOT_PER_ROW, LARGEST_SHOT, ARC = 26, 3, 52, 150
TRAIL, TRAIL_STEP = 9, 0.025


class NarrowPanels:
    """A well with narrow panels, for the screens that need room beside it.

    `left` and `right` are what remains of the two columns, below their panels.
    """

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
        ending: EndAnimation | None = None,
    ) -> None:
        game, well, is_versus = self.game, self.well, MODES[self.game.mode].has_opponent
        scenery = well.frame.unionall([self._hold, self._next]).inflate(0, 2 * LIP_HEIGHT)
        canvas.backdrop(
            (well.rows, well.columns, is_versus), scenery, lambda: self._draw_scenery(canvas)
        )
        if is_versus:
            self._draw_meter(canvas)
        if hidden:
            return
        if is_in_danger(game) and not ending:
            with canvas.dark():
                self._draw_danger(canvas)
        draw_waiting_pieces(
            canvas, _inside(self._hold).rest, _inside(self._next), game, settings.patterns
        )
        if effects:
            draw_play(canvas, well, game, settings, effects, ending)
            words = Flow(self.left).take(self.left.h / 2)
            draw_call_out(canvas, words, effects, has_points=not is_versus)
        else:
            well.draw_game(canvas, game, settings)

    def _draw_scenery(self, canvas: Canvas) -> None:
        self.well.draw_grid(canvas)
        for rect, caption in ((self._hold, "Hold"), (self._next, "Next")):
            slab(canvas, rect, PANEL, RADIUS)
            canvas.label(
                caption, Flow(rect.inflate(-GAP, -GAP)).take(CAPTION.line), CAPTION, MUTED, CENTRE
            )
        if MODES[self.game.mode].has_opponent:
            canvas.box(self.meter, themed(LIP, PANEL), METER_WIDTH / 2)

    def _draw_meter(self, canvas: Canvas) -> None:
        """A cell high for each row. It turns red and wide when the garbage can rise."""
        flow = Flow(self.meter.move_to(h=self.meter.h - RIM))
        for rows, can_rise in waiting_rows(self.game):
            if (height := min(rows * self.well.size, flow.rest.h)) > 2:
                canvas.box(
                    flow.bottom(height).inflate(0 if can_rise else -METER_WIDTH / 2, -2),
                    BAD if can_rise else themed(darker(YELLOW, 0.15), YELLOW),
                    METER_WIDTH / 2,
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


def side_by_side(canvas: Canvas, games: Sequence[Game], below: float) -> list[NarrowPanels]:
    """`below` is the room to leave under them."""
    area = canvas.area
    room = Flow(around(area.center, min(area.w - GAP, WIDEST), area.h))
    room.take(TOP)
    room.bottom(below)
    halves = columns(room.rest, len(games), GAP)
    return [NarrowPanels(canvas, half, game) for half, game in zip(halves, games, strict=True)]


def draw_name(
    canvas: Canvas,
    board: NarrowPanels,
    name: str,
    wins: int,
    needed: int,
    face: tuple[Level, Mood] | None = None,
) -> None:
    """Under the previews, with a pip for each round that it takes to win."""
    flow = Flow(board.right)
    if face:
        canvas.face(face[0], flow.take(board.right.w, PIP_GAP).center, board.right.w, face[1])
    for line in name.split(maxsplit=NAME_LINES - 1):
        row = flow.take(STRONG.size + PIP_GAP).inflate(SMALL_GAP, 0)
        canvas.label(line, row, STRONG, align=CENTRE)
    step = min(PIP + PIP_GAP, board.right.w / max(needed, 1))
    row = around(flow.take(PIP + GAP).center, step * needed, step)
    for index, cell in enumerate(columns(row, needed, 0) if needed else ()):
        pip, is_won = cell.scale_by(PIP / (PIP + PIP_GAP)), index < wins
        canvas.box(pip, ACCENT if is_won else MUTED, pip.h / 2, outline=0 if is_won else 1.5)


def draw_attacks(
    canvas: Canvas, boards: Sequence[NarrowPanels], effects: Sequence[Effects]
) -> None:
    for board, target, own in zip(boards, reversed(boards), effects, strict=True):
        for flight in own.flying_attacks():
            _draw_flight(canvas, flight, board, target)


def _draw_flight(
    canvas: Canvas, flight: FlyingAttack, board: NarrowPanels, target: NarrowPanels
) -> None:
    start = board.well.cell(*min(flight.lock.piece.cells)).center
    rise = min(target.game.pending * target.well.size, target.meter.h)
    end = target.meter.centerx, target.meter.bottom - rise
    size = min(SHOT + SHOT_PER_ROW * flight.rows, LARGEST_SHOT)
    for step in reversed(range(1, TRAIL)):
        if (age := flight.age - step * TRAIL_STEP) > 0:
            fade = 1 - step / TRAIL
            spark = around(_along(start, end, age), size * 0.7 * fade)
            canvas.svg(f'<circle cx="50" cy="50" r="50" fill="{RED}"/>', spark, alpha=0.6 * fade)
    shot = around(_along(start, end, flight.age), size)
    canvas.glow(shot, RED, size / 2, 0.5)
    canvas.box(shot, RED, size / 2)
    canvas.label(str(flight.rows), shot, STRONG, INK, CENTRE)


def _along(start: Point, end: Point, age: float) -> Point:
    """On an arc, slowly at either end."""
    share = age * age * (3 - 2 * age)
    x, y = (near + (far - near) * share for near, far in zip(start, end, strict=True))
    return x, y - 4 * ARC * share * (1 - share)
