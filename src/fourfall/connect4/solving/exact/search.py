"""The exact search. It answers one question: is the score of a position at least `beta`?"""

from fourfall._native import memory as counter
from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import (
    LANES,
    Lanes,
    any_bit,
    from_words,
    highest,
    lane,
    merged,
    popcount,
    select,
)
from fourfall._native.memory import WORD_BYTES, gather, words_at
from fourfall._native.wide import WORD_BITS
from fourfall.connect4.solving.exact import ordering, proofs, table
from fourfall.connect4.solving.exact.bitboard import BoardShape, Children, expand
from fourfall.connect4.solving.exact.ordering import LANE_MASK, UNRANKED
from fourfall.connect4.solving.exact.weights import FEATURES, SITUATIONS

# Each thread has a control block. After the node counter come these words:
EARLY_TABLE = counter.WORDS  # an address, and the number of bits in an index
LATE_TABLE = EARLY_TABLE + 2  # the same
MARKS = LATE_TABLE + 2  # where threads mark the moves that they are on; 0 for a lone thread
WEIGHTS = MARKS + 1
CONTROL_WORDS = WEIGHTS + FEATURES * SITUATIONS

# Positions this near the end are many and quickly redone, so they go to a small table of the
# thread's own. Waiting for main memory at every node made the search three times as slow.
LATE_CELLS = 20
LAST_CELLS = 11  # this near the end, a forced move is quicker played than looked up (by 6%)
MARK_BITS = 12
BUSY_PENALTY = 1 << 30
ABORTED = 100  # above every score

Words = tuple[int, int]


@kernel
def probe(
    shape: BoardShape,
    control: int,
    mover: Words,
    occupied: Words,
    moves: Words,
    left: int,
    beta: int,
) -> int:
    """The entry from Python to `search`. Each bitboard comes as its low and its high word."""
    own, filled = from_words(shape.board, mover), from_words(shape.board, occupied)
    return search(shape, control, own, filled, from_words(shape.board, moves), left, beta)


@subroutine
def search(
    shape: BoardShape, control: int, mover: int, occupied: int, moves: int, left: int, beta: int
) -> int:
    """A lower bound that is at least `beta`, an upper bound that is below it, or ABORTED.

    The bound is on the best of `moves`: at least one move, and none that loses at once. `left`
    cells are empty, at least three, and the mover cannot win at once.
    """
    if not counter.count_node(control):
        return ABORTED
    weights = control + WEIGHTS * WORD_BYTES
    if shape.columns > LANES and popcount(moves) > LANES:
        better = ordering.better_half(shape, weights, mover, occupied, moves, left, beta)
        score = search(shape, control, mover, occupied, better, left, beta)
        if score >= beta:
            return score
        return max(score, search(shape, control, mover, occupied, moves ^ better, left, beta))

    children = expand(shape, mover, occupied, moves)
    evident = proofs.decide(shape, children, left, beta)
    if evident != proofs.UNDECIDED:
        return evident
    is_forced = not any_bit(moves & moves - 1)
    if is_forced and left <= LAST_CELLS:
        replies = merged(select(children.move, children.replies, 0))
        score = -search(
            shape, control, children.theirs, occupied | moves, replies, left - 1, 1 - beta
        )
        return ABORTED if score == -ABORTED else score

    places = _locate(shape, control, children, left)
    lower, upper = table.look_up(shape, places, children.move)
    if any_bit(lower >= beta):
        return highest(lower)
    upper = select(children.move, upper, proofs.UNDECIDED)
    best = highest(select(upper < beta, upper, proofs.UNDECIDED))

    ranks = shape.lane_numbers if is_forced else ordering.rank(shape, weights, children, left, beta)
    order = ranks = select(upper < beta, UNRANKED, ranks)
    marks = words_at(control)[MARKS] if left > LATE_CELLS else 0
    while any_bit(ranks ^ UNRANKED):
        move = highest(order) & LANE_MASK
        filled, replies = lane(children.occupied, move), lane(children.replies, move)
        check, nodes_before = lane(places.checks, move), counter.nodes(control)
        _mark(marks, check, check)
        score = -search(shape, control, children.theirs, filled, replies, left - 1, 1 - beta)
        _mark(marks, check, 0)
        if score == -ABORTED:
            return ABORTED
        work = counter.nodes(control) - nodes_before
        if score >= beta:
            table.store(shape, places, move, score, lane(upper, move), work)
            return score
        table.store(shape, places, move, lane(lower, move), score, work)
        best = max(best, score)
        ranks = select(shape.lane_numbers ^ move, ranks, UNRANKED)
        order = _busy_moves_last(marks, places, ranks) if marks else ranks
    return best


@inlined
def _locate(shape: BoardShape, control: int, children: Children, left: int) -> table.TableSlots:
    words = words_at(control)
    part = EARLY_TABLE if left > LATE_CELLS else LATE_TABLE
    return table.locate(shape, words[part], words[part + 1], children, left)


@inlined
def _mark(marks: int, check: int, value: int) -> None:
    if marks:
        words_at(marks)[check >> WORD_BITS - MARK_BITS & (1 << MARK_BITS) - 1] = value


@inlined
def _busy_moves_last(marks: int, places: table.TableSlots, ranks: Lanes) -> Lanes:
    """This is how threads share the work (ABDADA).

    All search the first move together, since it usually settles the matter. If it does not, each
    takes a move that no other is on, and joins the others only when none is left.
    """
    addresses = marks + (places.checks >> WORD_BITS - MARK_BITS) * WORD_BYTES
    return select(gather(addresses, ranks ^ UNRANKED) ^ places.checks, ranks, ranks - BUSY_PENALTY)
