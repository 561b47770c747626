"""The fewest taps that bring a piece to a placement, found with the engine's own rules."""

from collections import deque
from collections.abc import Iterator
from copy import copy

from fourfall.tetris.falling import Falling
from fourfall.tetris.inputs import SHIFTS, TURNS, Action
from fourfall.tetris.pieces import Piece
from fourfall.tetris.scoring import Spin
from fourfall.tetris.stack import Stack

# Most placements need no soft drop, and nearly all the others only one down to the stack.
NO_DROPS, WHOLE_DROPS, SINGLE_ROWS = range(3)


def spawned(stack: Stack, kind: str, falls_at_once: bool) -> Falling:
    falling = Falling(stack.well.spawn(kind), stack)
    falling.fall(falling.room if falls_at_once else 1)
    return falling


def route(start: Falling, target: Piece, spin: Spin, falls_at_once: bool) -> list[Action] | None:
    cells = target.cells
    for drops in (NO_DROPS, WHOLE_DROPS, SINGLE_ROWS):
        waiting, seen = deque([(start, list[Action]())]), {(start.piece, start.spin)}
        while waiting:
            falling, taps = waiting.popleft()
            if falling.ghost.cells == cells and spin is (
                Spin.NONE if falling.room else falling.spin
            ):
                return taps if falling.must_lock else [*taps, Action.HARD_DROP]
            for after, more in () if falling.must_lock else _steps(falling, drops):
                after.fall(after.room if falls_at_once else 0)
                if (key := (after.piece, after.spin)) not in seen:
                    seen.add(key)
                    waiting.append((after, taps + more))
    return None


def _steps(falling: Falling, drops: int) -> Iterator[tuple[Falling, list[Action]]]:
    for action, quarters in TURNS.items():
        if (after := copy(falling)).turn(quarters):
            yield after, [action]
    for action, step in SHIFTS.items():
        if (after := copy(falling)).shift(step):
            yield after, [action]
    if falling.room and drops != NO_DROPS:
        after = copy(falling)
        yield after, [Action.SOFT_DROP] * after.fall(1 if drops == SINGLE_ROWS else after.room)
