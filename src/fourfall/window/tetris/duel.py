"""Two wells side by side, with the attacks that fly between them."""

from collections.abc import Sequence

from pygame import FRect

from fourfall.screens.palette import ACCENT, LINE, RED, TEXT, lighter
from fourfall.screens.tetris.effects import Effects, Flight
from fourfall.tetris import Game
from fourfall.window.tetris.compact import Compact
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns
from fourfall.window.ui.theme import GAP, MARGIN, SMALL_GAP, STRONG, TITLE

WIDEST, TOP, NAME_HEIGHT = 1_160, 84, 40
PIP, PIP_GAP = 12, 6
SHOT, SHOT_PER_ROW, LARGEST_SHOT, ARC = 26, 3, 52, 150
TRAIL, TRAIL_STEP = 9, 0.025


def boards_for(canvas: Canvas, games: Sequence[Game], below: float) -> list[Compact]:
    """`below` is the room to leave under their names."""
    area = canvas.area
    room = Flow(around(area.center, min(area.w - MARGIN, WIDEST), area.h))
    room.take(TOP)
    room.bottom(below + NAME_HEIGHT)
    halves = columns(room.rest, len(games), GAP + SMALL_GAP)
    return [Compact(canvas, half, game) for half, game in zip(halves, games, strict=True)]


def draw_name(canvas: Canvas, board: Compact, name: str, wins: int, needed: int) -> None:
    """Under a well, with a pip for each round that it takes to win."""
    frame = board.well.frame
    row = Flow(FRect(frame.bottomleft, (frame.w, NAME_HEIGHT)).inflate(-SMALL_GAP, 0))
    for index in reversed(range(needed)):
        pip = around(row.right(PIP, PIP_GAP).center, PIP)
        canvas.box(pip, ACCENT if index < wins else lighter(LINE, 0.08), PIP / 2)
    canvas.label(name, row.rest, TITLE)


def draw_flights(canvas: Canvas, boards: Sequence[Compact], effects: Sequence[Effects]) -> None:
    for board, target, own in zip(boards, reversed(boards), effects, strict=True):
        for flight in own.flights():
            _draw_flight(canvas, flight, board, target)


def _draw_flight(canvas: Canvas, flight: Flight, board: Compact, target: Compact) -> None:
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
    canvas.label(str(flight.rows), shot, STRONG, TEXT, CENTRE)


def _along(start: Point, end: Point, age: float) -> Point:
    """On an arc, slowly at either end."""
    share = age * age * (3 - 2 * age)
    x, y = (near + (far - near) * share for near, far in zip(start, end, strict=True))
    return x, y - 4 * ARC * share * (1 - share)
