"""Taps that bring a piece to a resting place, found with the engine's own rules."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import TypeVar

from fourfall._support.copying import shallow_copy
from fourfall.tetris.rules.falling import FallingPiece
from fourfall.tetris.rules.inputs import SHIFTS, TURNS, Action
from fourfall.tetris.rules.pieces import HALF, SHAPES, STATES, Cell, Piece, kicks, turned_state
from fourfall.tetris.rules.scoring import UPGRADING_KICK, Spin, best_of
from fourfall.tetris.rules.stack import MARGIN, Stack

Kick = tuple[int, bool]  # how many bits it moves a place, and whether it makes a mini a full spin
Turns = list[list[tuple[int, list[Kick]]]]
Place = tuple[int, int]  # the index of a state, and a bit
Step = TypeVar("Step")

ALL_THE_WAY = 1_000


@cache
def tables(kind: str, stride: int) -> tuple[list[list[int]], Turns]:
    """By state: the offsets of the cells, and for each turn its new state and its kicks."""

    def turn(state: str, quarters: int) -> tuple[int, list[Kick]]:
        after = turned_state(state, quarters)
        tries = enumerate(kicks(kind, state, after))
        upgrading = UPGRADING_KICK if quarters != HALF else None
        return STATES.index(after), [(y * stride + x, n == upgrading) for n, (x, y) in tries]

    cells = [[y * stride + x for x, y in SHAPES[kind][state]] for state in STATES]
    return cells, [[turn(state, quarters) for quarters in TURNS.values()] for state in STATES]


def fitting(stack: Stack, kind: str, top: int) -> list[int]:
    """By state, the places up to the row `top` where the piece fits."""
    within, solid = stack.well.bit(-MARGIN, top + 1) - 1, stack.solid
    offsets, _ = tables(kind, stack.well.stride)
    return [within & ~(solid >> a | solid >> b | solid >> c | solid >> d) for a, b, c, d in offsets]


class PieceSpace:
    """Where one kind of piece can go on a stack. It knows nothing of the limit on moves."""

    def __init__(self, stack: Stack, kind: str) -> None:
        self._well, self._stride = stack.well, stack.well.stride
        self._fits = fitting(stack, kind, stack.well.height)
        _, self._turns = tables(kind, self._stride)

    def paths(
        self,
        start: Piece,
        target: Piece,
        steps: Callable[[Place], Iterable[tuple[Place, tuple[Step, ...]]]],
    ) -> Iterator[tuple[Step, ...]]:
        """Ways to the target's cells or straight above them, with the fewest steps first."""
        first = STATES.index(start.state), self._well.bit(start.x, start.y).bit_length() - 1
        waiting: list[tuple[Place, tuple[Step, ...]]] = [(first, ())]
        goals, seen = self._above(target), {first}
        if first in goals:
            yield ()
        for place, way in waiting:
            for after, more in steps(place):
                if after in goals:
                    yield way + more
                if after not in seen:
                    seen.add(after)
                    waiting.append((after, way + more))

    def turned(self, place: Place) -> Iterator[tuple[Place, Action]]:
        state, bit = place
        for action, (after, tries) in zip(TURNS, self._turns[state], strict=True):
            for by, _ in tries:
                if bit + by >= 0 and self._fits[after] >> bit + by & 1:
                    yield (after, bit + by), action
                    break

    def slid(self, place: Place, right: int, down: int, most: int) -> tuple[Place, int]:
        """Where it gets in at most so many steps one way, and how many it takes."""
        (state, bit), by, count = place, right - down * self._stride, 0
        fits = self._fits[state]
        while count < most and bit + by >= 0 and fits >> bit + by & 1:
            bit, count = bit + by, count + 1
        return (state, bit), count

    def _above(self, target: Piece) -> set[Place]:
        """The places from which a hard drop fills the target's cells."""
        masks, goals = self._well.masks[target.kind], set()
        cells = masks[target.state] * self._well.bit(target.x, target.y)
        for index, state in enumerate(STATES):
            bit = cells.bit_length() - masks[state].bit_length()
            if bit >= 0 and masks[state] << bit == cells:
                while self._fits[index] >> bit & 1:
                    goals.add((index, bit))
                    bit += self._stride
        return goals


Taps = tuple[Action, ...]

# Most placements need no soft drop, and nearly all the others only one down to the stack.
WHOLE_DROPS, SINGLE_ROWS = range(2)
_TURN_BY = {quarters: action for action, quarters in TURNS.items()}


def spawned(stack: Stack, kind: str, falls_at_once: bool) -> FallingPiece | None:
    """A new piece at its starting place, or None if that is blocked."""
    if not stack.fits(piece := stack.well.spawn(kind)):
        return None
    falling = FallingPiece(piece, stack)
    falling.fall(falling.room if falls_at_once else 1)
    return falling


def route(
    start: FallingPiece, target: Piece, spin: Spin, falls_at_once: bool
) -> list[Action] | None:
    """The taps that bring a piece to a place and lock it, or None if it cannot get there."""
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
    start: FallingPiece, target: Piece, spin: Spin, falls_at_once: bool
) -> list[Action] | None:
    """The first path that works under the engine's rules. None does not rule one out."""
    places = PieceSpace(start.stack, target.kind)
    for rows in () if falls_at_once else (ALL_THE_WAY, 1):
        for taps in places.paths(start.piece, target, partial(_taps_from, places, rows)):
            falling = _after(start, taps)
            if falling and _spin_at_rest(falling) is spin and falling.ghost.cells == target.cells:
                return [*taps] if falling.must_lock else [*taps, Action.HARD_DROP]
    return None


def _taps_from(places: PieceSpace, rows: int, place: Place) -> Iterator[tuple[Place, Taps]]:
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


def _after(start: FallingPiece, taps: Taps) -> FallingPiece | None:
    """The piece after the taps, or None if it locks or is blocked before the last one."""
    falling = shallow_copy(start)
    for tap in taps:
        if falling.must_lock:
            return None
        if tap is Action.SOFT_DROP:
            falling.fall(1)
        elif not (falling.turn(TURNS[tap]) if tap in TURNS else falling.shift(SHIFTS[tap])):
            return None
    return falling


def all_rests(start: FallingPiece, falls_at_once: bool) -> list[tuple[Piece, Spin]]:
    """Each set of cells once, with its best spin. It is slow, but knows the limit on moves."""
    found: dict[frozenset[Cell], tuple[Piece, Spin]] = {}
    for falling, _ in _search(start, falls_at_once, SINGLE_ROWS):
        if not falling.room:
            piece, spin = found.get(falling.piece.cells, (falling.piece, Spin.NONE))
            found[piece.cells] = piece, best_of(spin, falling.spin)
    return list(found.values())


def _plain_route(start: FallingPiece, target: Piece) -> list[Action] | None:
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


def _spin_at_rest(falling: FallingPiece) -> Spin:
    return Spin.NONE if falling.room else falling.spin


def _search(
    start: FallingPiece, falls_at_once: bool, drops: int
) -> Iterator[tuple[FallingPiece, list[Action]]]:
    """Breadth first. A place is visited again if it is reached with more moves left."""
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


def _steps(falling: FallingPiece, drops: int) -> Iterator[tuple[FallingPiece, list[Action]]]:
    for action, quarters in TURNS.items():
        if (after := shallow_copy(falling)).turn(quarters):
            yield after, [action]
    for action, step in SHIFTS.items():
        if (after := shallow_copy(falling)).shift(step):
            yield after, [action]
    if falling.room:
        after = shallow_copy(falling)
        yield after, [Action.SOFT_DROP] * after.fall(1 if drops == SINGLE_ROWS else after.room)
