"""Which move to try first. A good guess decides the size of the search, never its result."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Lanes, popcount
from fourfall._native.memory import WORD_BYTES, words_at
from fourfall.connect4.solving.exact.bitboard import (
    UP,
    holding_one,
    holding_two,
    line_starts,
    sideways_steps,
)
from fourfall.connect4.solving.exact.children import Children
from fourfall.connect4.solving.exact.shape import Shape

# What each feature of a move is worth, in the order of `_features`. The four weights are for an
# even number of empty cells and then an odd one; in each, for holding on and then for winning.
# scripts/fit_move_order.py fits them.
WEIGHTS = {
    "threats in our rows": (82, 49, 50, 155),
    "threats in their rows": (48, 113, 49, 4),
    "threats that are playable": (60, 61, 37, 5),
    "threats one move from playable": (144, 114, 109, 140),
    "threats on top of each other": (115, 121, 147, 136),
    "safe replies": (-43, -38, -51, -58),
    "the disc is in our rows": (-9, -29, 14, 41),
    "centrality": (24, -2, 22, 7),
    "our lines through the disc": (17, 12, 15, 17),
    "those that hold a second disc": (18, 20, 15, 21),
    "our lines with only playable gaps": (-23, -90, -22, -51),
    "their lines that the disc blocks": (32, 10, 37, 21),
    "those that held two discs": (32, 15, 20, -1),
}
FEATURES, SITUATIONS = len(WEIGHTS), 4


@inlined
def promise(shape: Shape, weights: int, children: Children, left: int, beta: int) -> Lanes:
    """A number for each move: the higher, the sooner it should prove a score of `beta`."""
    situation = 2 * (left & 1) + (beta > 0)
    row = words_at(weights + situation * FEATURES * WORD_BYTES)
    features = _features(shape, children, left)
    total = shape.centrality & 0
    for index in range(FEATURES):
        total += features[index] * row[index]
    return total


@inlined
def _features(shape: Shape, children: Children, left: int) -> tuple[Lanes, ...]:
    our_rows = shape.claimable if left & 1 else shape.board ^ shape.claimable
    threats, playable = children.threats, children.playable
    singles = (
        popcount(threats & ~playable & our_rows),
        popcount(threats & ~playable & ~our_rows),
        popcount(threats & playable),
        popcount(threats & playable << UP),
        popcount(threats & threats >> UP),
        popcount(children.replies),
        popcount(children.move & our_rows),
        shape.centrality,
    )
    return singles + _line_features(shape, children)


@inlined
def _line_features(shape: Shape, children: Children) -> tuple[Lanes, ...]:
    opened = paired = ready = blocked = blocked_pairs = shape.centrality & 0
    for step in sideways_steps(shape):
        through = holding_one(children.move, step)
        ours = through & line_starts(shape.board ^ children.theirs, step)
        theirs = through & line_starts(shape.board ^ children.ours ^ children.move, step)
        opened += popcount(ours)
        paired += popcount(ours & holding_two(children.ours, step))
        ready += popcount(line_starts(children.ours | children.playable, step))
        blocked += popcount(theirs & holding_one(children.theirs, step))
        blocked_pairs += popcount(theirs & holding_two(children.theirs, step))
    return opened, paired, ready, blocked, blocked_pairs
