"""Which move to try first. A good guess decides the size of the search, never its result."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Lanes, popcount, select, short_product
from fourfall._native.memory import WORD_BYTES, words_at
from fourfall.connect4.solving.exact.bitboard import (
    UP,
    BoardShape,
    Children,
    holding_one,
    holding_two,
    line_starts,
    sideways_steps,
)
from fourfall.connect4.solving.exact.weights import AIMS, FEATURES

RANK_BITS = 16  # a rank lies between 0 and 2 ** this


@inlined
def rank(shape: BoardShape, weights: int, children: Children, left: int, beta: int) -> Lanes:
    """The higher, the sooner a move should prove a score of `beta`."""
    situation = AIMS * (left & 1) + min(max(beta + 1, 0), AIMS - 1)
    row = words_at(weights + situation * FEATURES * WORD_BYTES)
    features = _features(shape, children, left)
    total = shape.lane_numbers & 0 | 1 << RANK_BITS - 1
    for index in range(FEATURES):
        total += short_product(features[index], row[index])
    return total & (1 << RANK_BITS) - 1


@inlined
def _features(shape: BoardShape, children: Children, left: int) -> tuple[Lanes, ...]:
    our_rows = shape.claimable if left & 1 else shape.board ^ shape.claimable
    move, threats, playable = children.move, children.threats, children.playable
    singles = (
        popcount(threats & ~playable & our_rows),
        popcount(threats & ~playable & ~our_rows),
        _one_if(threats & playable),
        popcount(threats & playable << UP),
        _one_if(threats & threats >> UP),
        popcount(children.replies),
        _one_if(move & our_rows),
        _one_if(move & shape.one_in)
        + _one_if(move & shape.two_in)
        + _one_if(move & shape.three_in),
    )
    return singles + _line_features(shape, children)


@inlined
def _one_if(cells: Lanes) -> Lanes:
    return select(cells, 1, 0)


@inlined
def _line_features(shape: BoardShape, children: Children) -> tuple[Lanes, ...]:
    """Counting bits is slow, so the three directions share one count.

    Each is shifted a row from the next, which keeps nearly all the lines through one disc apart.
    """
    across, falling, rising = sideways_steps(shape)
    opened = paired = ready = blocked = pairs = children.move & 0
    for step in (falling, across, rising):
        through = holding_one(children.move, step)
        ours = through & line_starts(shape.board ^ children.theirs, step)
        theirs = through & line_starts(shape.board ^ children.ours_before, step)
        opened = opened << UP | ours
        paired = paired << UP | ours & holding_one(children.ours_before, step)
        ready = ready << UP | line_starts(children.ours | children.playable, step)
        blocked = blocked << UP | theirs & holding_one(children.theirs, step)
        pairs = pairs << UP | theirs & holding_two(children.theirs, step)
    return popcount(opened), popcount(paired), popcount(ready), popcount(blocked), popcount(pairs)
