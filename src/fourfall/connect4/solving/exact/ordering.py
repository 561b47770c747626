"""Which move to try first. A good guess decides the size of the search, never its result."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import LANES, Lanes, any_bit, highest, merged, popcount, select
from fourfall._native.memory import WORD_BYTES, words_at
from fourfall.connect4.solving.exact.bitboard import (
    UP,
    BoardShape,
    Children,
    expand,
    holding_one,
    holding_two,
    line_starts,
    sideways_steps,
)
from fourfall.connect4.solving.exact.weights import AIMS, FEATURES

LANE_MASK = LANES - 1
UNRANKED = -(1 << 40)


@inlined
def rank(shape: BoardShape, weights: int, children: Children, left: int, beta: int) -> Lanes:
    """The higher, the sooner a move should prove a score of `beta`. The low bits are its lane."""
    situation = AIMS * (left & 1) + min(max(beta + 1, 0), AIMS - 1)
    row = words_at(weights + situation * FEATURES * WORD_BYTES)
    features = _features(shape, children, left)
    total = shape.lane_numbers & 0
    for index in range(FEATURES):
        total += features[index] * row[index]
    return total * LANES | shape.lane_numbers


@inlined
def better_half(
    shape: BoardShape, weights: int, mover: int, occupied: int, moves: int, left: int, beta: int
) -> int:
    """Some of `moves`, which are more than fit in a vector. All rank above those left out."""
    better, middle = moves & 0, UNRANKED
    while any_bit(moves):
        children = expand(shape, mover, occupied, moves)
        ranks = rank(shape, weights, children, left, beta)
        if middle == UNRANKED:
            middle = (highest(ranks) - highest(-ranks)) // 2 + 1
        better |= merged(select(ranks >= middle, children.move, 0))
        moves ^= merged(children.move)
    return better


@inlined
def _features(shape: BoardShape, children: Children, left: int) -> tuple[Lanes, ...]:
    our_rows = shape.claimable if left & 1 else shape.board ^ shape.claimable
    move, threats, playable = children.move, children.threats, children.playable
    singles = (
        popcount(threats & ~playable & our_rows),
        popcount(threats & ~playable & ~our_rows),
        popcount(threats & playable),
        popcount(threats & playable << UP),
        popcount(threats & threats >> UP),
        popcount(children.replies),
        popcount(move & our_rows),
        popcount(move & shape.one_in)
        + popcount(move & shape.two_in)
        + popcount(move & shape.three_in),
    )
    return singles + _line_features(shape, children)


@inlined
def _line_features(shape: BoardShape, children: Children) -> tuple[Lanes, ...]:
    opened = paired = ready = blocked = blocked_pairs = shape.lane_numbers & 0
    for step in sideways_steps(shape):
        through = holding_one(children.move, step)
        ours = through & line_starts(shape.board ^ children.theirs, step)
        theirs = through & line_starts(shape.board ^ children.ours_before, step)
        opened += popcount(ours)
        paired += popcount(ours & holding_one(children.ours_before, step))
        ready += popcount(line_starts(children.ours | children.playable, step))
        blocked += popcount(theirs & holding_one(children.theirs, step))
        blocked_pairs += popcount(theirs & holding_two(children.theirs, step))
    return opened, paired, ready, blocked, blocked_pairs
