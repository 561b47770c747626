"""A piece's places as bits. A set of places is like a set of cells, by the box's corner."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from fourfall.tetris.inputs import TURNS, Action
from fourfall.tetris.pieces import HALF, SHAPES, STATES, Piece, kicks, turned_state
from fourfall.tetris.scoring import UPGRADING_KICK
from fourfall.tetris.stack import MARGIN, Stack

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


class Places:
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
