"""The exact search. It answers one question: is the score of a position at least `beta`?"""

from fourfall._native import control as counter
from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import Lanes, any_bit, from_words, highest, lane, select
from fourfall._native.memory import WORD_BYTES, gather, words_at
from fourfall.connect4.solving.exact import ordering, proofs, table
from fourfall.connect4.solving.exact.children import Children, expand
from fourfall.connect4.solving.exact.shape import Shape

# Each thread has a control block. After the node counter come these words:
EARLY_TABLE = counter.WORDS  # an address, and the number of bits in an index
LATE_TABLE = EARLY_TABLE + 2  # the same
MARKS = LATE_TABLE + 2  # where threads mark the moves that they are on; 0 for a lone thread
WEIGHTS = MARKS + 1
CONTROL_WORDS = WEIGHTS + ordering.FEATURES * ordering.SITUATIONS

# Positions this near the end are many and quickly redone, so they go to a small table of the
# thread's own. Waiting for main memory at every node made the search three times as slow.
LATE_CELLS = 24
MARK_BITS = 12
ABORTED = 100  # above every score

# A rank is a move's promise with its column in the low bits.
COLUMN_BITS = 5
COLUMN_MASK = (1 << COLUMN_BITS) - 1
BUSY_PENALTY = 1 << 30
UNRANKED = -(1 << 40)

Words = tuple[int, int]


@kernel
def probe(
    shape: Shape, control: int, mover: Words, occupied: Words, moves: Words, left: int, beta: int
) -> int:
    """The entry from Python to `search`. Each bitboard comes as its low and its high word."""
    return search(
        shape,
        control,
        from_words(shape.board, mover[0], mover[1]),
        from_words(shape.board, occupied[0], occupied[1]),
        from_words(shape.board, moves[0], moves[1]),
        left,
        beta,
    )


@subroutine
def search(
    shape: Shape, control: int, mover: int, occupied: int, moves: int, left: int, beta: int
) -> int:
    """A lower bound that is at least `beta`, an upper bound that is below it, or ABORTED.

    `left` cells are empty, at least three. The mover cannot win at once, and `moves` are the
    moves, at least one, that do not lose at once.
    """
    if not counter.count_node(control):
        return ABORTED
    children = expand(shape, mover, occupied, moves)
    evident = proofs.decide(shape, children, left, beta)
    if evident != proofs.UNDECIDED:
        return evident

    places = _locate(shape, control, children, left)
    lower, upper = table.look_up(shape, places, children.move)
    if any_bit(lower >= beta):
        return highest(lower)
    upper = select(children.move, upper, proofs.UNDECIDED)
    best = highest(select(upper < beta, upper, proofs.UNDECIDED))

    promise = ordering.promise(shape, control + WEIGHTS * WORD_BYTES, children, left, beta)
    ranks = select(upper < beta, UNRANKED, promise << COLUMN_BITS | shape.column_numbers)
    marks = words_at(control)[MARKS] if left > LATE_CELLS else 0
    order = ranks
    while any_bit(ranks ^ UNRANKED):
        column = highest(order) & COLUMN_MASK
        check = lane(places.checks, column)
        filled, replies = lane(children.occupied, column), lane(children.replies, column)
        nodes_before = counter.nodes(control)
        _mark(marks, check, check)
        score = -search(shape, control, children.theirs, filled, replies, left - 1, 1 - beta)
        _mark(marks, check, 0)
        if score == -ABORTED:
            return ABORTED
        work = counter.nodes(control) - nodes_before
        if score >= beta:
            table.store(shape, places, column, score, lane(upper, column), work)
            return score
        table.store(shape, places, column, lane(lower, column), score, work)
        best = max(best, score)
        ranks = select(shape.column_numbers ^ column, ranks, UNRANKED)
        order = _busy_moves_last(marks, places, ranks) if marks else ranks
    return best


@inlined
def _locate(shape: Shape, control: int, children: Children, left: int) -> table.Places:
    words = words_at(control)
    part = EARLY_TABLE if left > LATE_CELLS else LATE_TABLE
    return table.locate(shape, words[part], words[part + 1], children, left)


@inlined
def _mark(marks: int, check: int, value: int) -> None:
    if marks:
        words_at(marks)[check >> table.WORD_BITS - MARK_BITS & (1 << MARK_BITS) - 1] = value


@inlined
def _busy_moves_last(marks: int, places: table.Places, ranks: Lanes) -> Lanes:
    """This is how threads share the work (ABDADA).

    All search the first move together, since it usually settles the matter. If it does not, each
    takes a move that no other is on, and joins the others only when none is left.
    """
    addresses = marks + (places.checks >> table.WORD_BITS - MARK_BITS) * WORD_BYTES
    return select(gather(addresses, ranks ^ UNRANKED) ^ places.checks, ranks, ranks - BUSY_PENALTY)
