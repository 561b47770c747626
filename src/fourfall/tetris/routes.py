"""Taps that bring a piece to a resting place, found with the engine's own rules."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from fourfall.tetris.copying import shallow_copy
from fourfall.tetris.falling import Falling
from fourfall.tetris.inputs import SHIFTS, TURNS, Action
from fourfall.tetris.pieces import STATES, Cell, Piece
from fourfall.tetris.places import ALL_THE_WAY, Place, Places
from fourfall.tetris.scoring import Spin, best_of
from fourfall.tetris.stack import Stack

Taps = tuple[Action, ...]

# Most placements need no soft drop, and nearly all the others only one down to the stack.
WHOLE_DROPS, SINGLE_ROWS = range(2)
_TURN_BY = {quarters: action for action, quarters in TURNS.items()}


def spawned(stack: Stack, kind: str, falls_at_once: bool) -> Falling | None:
    """None if it is blocked."""
    if not stack.fits(piece := stack.well.spawn(kind)):
        return None
    falling = Falling(piece, stack)
    falling.fall(falling.room if falls_at_once else 1)
    return falling


def route(start: Falling, target: Piece, spin: Spin, falls_at_once: bool) -> list[Action] | None:
    """Its last tap locks the piece. None if the piece cannot get there."""
    if spin is Spin.NONE and not falls_at_once and (taps := _plain_route(start, target)):
        return taps
    if taps := quick_route(start, target, spin, falls_at_once):
        return taps
    cells = target.cells
    for drops in (WHOLE_DROPS, SINGLE_ROWS):
        for falling, taps in _search(start, falls_at_once, drops):
            if _spin_at_rest(falling) is spin and falling.ghost.cells == cells:
                return taps if falling.must_lock else [*taps, Action.HARD_DROP]
    return None


def quick_route(
    start: Falling, target: Piece, spin: Spin, falls_at_once: bool
) -> list[Action] | None:
    """The first path that the engine's own rules bear out. With None, there may still be one."""
    places = Places(start.stack, target.kind)
    for rows in () if falls_at_once else (ALL_THE_WAY, 1):
        for taps in places.paths(start.piece, target, partial(_taps_from, places, rows)):
            falling = _after(start, taps)
            if falling and _spin_at_rest(falling) is spin and falling.ghost.cells == target.cells:
                return [*taps] if falling.must_lock else [*taps, Action.HARD_DROP]
    return None


def _taps_from(places: Places, rows: int, place: Place) -> Iterator[tuple[Place, Taps]]:
    """A soft drop goes down so many `rows`."""
    for after, action in places.turned(place):
        yield after, (action,)
    for action, step in SHIFTS.items():
        after, count = places.slid(place, step, 0, 1)
        if count:
            yield after, (action,)
    after, count = places.slid(place, 0, 1, rows)
    if count:
        yield after, (Action.SOFT_DROP,) * count


def _after(start: Falling, taps: Taps) -> Falling | None:
    """None if it locks, or is stopped, before the last tap."""
    falling = shallow_copy(start)
    for tap in taps:
        if falling.must_lock:
            return None
        if tap is Action.SOFT_DROP:
            falling.fall(1)
        elif not (falling.turn(TURNS[tap]) if tap in TURNS else falling.shift(SHIFTS[tap])):
            return None
    return falling


def all_rests(start: Falling, falls_at_once: bool) -> list[tuple[Piece, Spin]]:
    """Each set of cells once, with its best spin. It is slow, but knows the limit on moves."""
    found: dict[frozenset[Cell], tuple[Piece, Spin]] = {}
    for falling, _ in _search(start, falls_at_once, SINGLE_ROWS):
        if not falling.room:
            piece, spin = found.get(falling.piece.cells, (falling.piece, Spin.NONE))
            found[piece.cells] = piece, best_of(spin, falling.spin)
    return list(found.values())


def _plain_route(start: Falling, target: Piece) -> list[Action] | None:
    """Turn, shift and drop, if that is all that it takes."""
    falling, taps = shallow_copy(start), []
    if quarters := (STATES.index(target.state) - STATES.index(start.piece.state)) % len(STATES):
        taps.append(_TURN_BY[quarters])
        if not falling.turn(quarters):
            return None
    while (step := (target.x > falling.piece.x) - (target.x < falling.piece.x)) and falling.room:
        taps.append(Action.RIGHT if step > 0 else Action.LEFT)
        if not falling.shift(step):
            return None
    return [*taps, Action.HARD_DROP] if falling.room and falling.ghost == target else None


def _spin_at_rest(falling: Falling) -> Spin:
    return Spin.NONE if falling.room else falling.spin


def _search(
    start: Falling, falls_at_once: bool, drops: int
) -> Iterator[tuple[Falling, list[Action]]]:
    """Breadth first. A place is visited again if it is reached with more moves in hand."""
    waiting = deque([(start, list[Action]())])
    visits: dict[tuple[Piece, Spin], list[tuple[int, int]]] = {}
    while waiting:
        falling, taps = waiting.popleft()
        earlier = visits.setdefault((falling.piece, _spin_at_rest(falling)), [])
        used = falling.moves + falling.has_landed
        if any(moves <= used and lowest >= falling.lowest for moves, lowest in earlier):
            continue
        earlier.append((used, falling.lowest))
        yield falling, taps
        for after, more in () if falling.must_lock else _steps(falling, drops):
            after.fall(after.room if falls_at_once else 0)
            waiting.append((after, taps + more))


def _steps(falling: Falling, drops: int) -> Iterator[tuple[Falling, list[Action]]]:
    for action, quarters in TURNS.items():
        if (after := shallow_copy(falling)).turn(quarters):
            yield after, [action]
    for action, step in SHIFTS.items():
        if (after := shallow_copy(falling)).shift(step):
            yield after, [action]
    if falling.room:
        after = shallow_copy(falling)
        yield after, [Action.SOFT_DROP] * after.fall(1 if drops == SINGLE_ROWS else after.room)
