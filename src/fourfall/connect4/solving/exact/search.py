"""The exact search. It answers one question: is the score of a position at least `beta`?"""

from fourfall._native import memory as counter
from fourfall._native.compiler import inlined, kernel, never_inline, subroutine
from fourfall._native.lanes import Lanes, any_bit, from_words, highest, lanes_set, select, spread
from fourfall._native.memory import WORD_BYTES, prefetch, words_at
from fourfall.connect4.solving.exact import control as threads
from fourfall.connect4.solving.exact import move_list, ordering, proofs, table
from fourfall.connect4.solving.exact.bitboard import BoardShape, beyond_lanes, expand
from fourfall.connect4.solving.exact.control import (
    EARLY_TABLE,
    LATE_TABLE,
    NEXT_THREAD,
    WEIGHTS,
    list_for,
)

# Positions this near the end are many and quickly redone, so they go to a small table of the
# thread's own. Waiting for main memory at every node made the search three times as slow.
LATE_CELLS = 20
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
    threads.end_recall(control)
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
    if not counter.count_node(control) or threads.recalled_to(control) > left:
        return ABORTED
    best, size, all_moves = proofs.UNDECIDED, 0, moves
    while any_bit(moves):
        bound, size = _examine(shape, control, size, mover, occupied, moves, left, beta)
        if bound >= beta:
            return bound
        best, moves = max(best, bound), beyond_lanes(moves)
    if not size:
        return best

    listed, theirs = list_for(shape, control, left), mover ^ occupied
    is_shared = left > LATE_CELLS and words_at(control)[NEXT_THREAD] != 0
    while True:
        move = move_list.best_move(shape, listed, size)
        if not move:
            return best
        place = move_list.place(move)
        is_later = is_shared and best != proofs.UNDECIDED  # all threads take the first move
        if is_later and threads.is_taken(control, left, place[1]) and move_list.put_off(move):
            continue
        threads.set_path(control, left, place[1])
        move_list.strike_out(move)
        (filled, replies), nodes_before = move_list.child(shape, move), counter.nodes(control)
        score = -search(shape, control, theirs, filled, replies, left - 1, 1 - beta)
        threads.set_path(control, left, 0)
        if score == -ABORTED:
            if not 0 < threads.recalled_to(control) <= left:
                return ABORTED
            threads.end_recall(control)  # another thread has put this move in the table
            return search(shape, control, mover, occupied, all_moves, left, beta)
        (lower, upper), work = move_list.bounds(move), counter.nodes(control) - nodes_before
        lower, upper = (score, upper) if score >= beta else (lower, score)
        table.store(shape, move_list.place(move), lower, upper, work)
        if is_shared and work >= threads.RECALL_NODES:
            threads.recall_others(control, left, place[1])
        if score >= beta:
            return score
        best = max(best, score)


@subroutine
def _examine(
    shape: BoardShape,
    control: int,
    size: int,
    mover: int,
    occupied: int,
    moves: int,
    left: int,
    beta: int,
) -> tuple[int, int]:
    """Of one vector of `moves`, settle those that need no search, and add the others to the list.

    Returns the best bound on a settled move, and the new `size` of the list.
    """
    never_inline()  # or LLVM lifts the work of rare branches out of the caller's loop
    move = spread(moves)
    places = _locate(shape, control, move, occupied + (mover ^ occupied), left)
    prefetch(places.buckets)
    children = expand(shape, mover, occupied, move)
    evident = proofs.decide(shape, children, left, beta)
    if evident != proofs.UNDECIDED:
        return evident, size
    lower, upper = table.look_up(shape, places, children.move)
    if any_bit(lower >= beta):
        return highest(lower), size
    upper = select(children.move, upper, proofs.UNDECIDED)
    best, wanted = highest(select(upper < beta, upper, proofs.UNDECIDED)), upper >= beta
    if not any_bit(wanted):
        return best, size
    ranks, lanes = shape.lane_numbers, lanes_set(wanted)
    if any_bit(lanes & lanes - 1 | size | beyond_lanes(moves)):  # there may be a choice
        ranks = ordering.rank(shape, control + WEIGHTS * WORD_BYTES, children, left, beta)
    listed = list_for(shape, control, left)
    return best, move_list.add_group(
        shape, listed, size, children, places, (lower, upper), ranks, wanted
    )


@inlined
def _locate(shape: BoardShape, control: int, move: Lanes, key: int, left: int) -> table.TableSlots:
    words = words_at(control)
    part = EARLY_TABLE if left > LATE_CELLS else LATE_TABLE
    return table.locate(shape, words[part], words[part + 1], move, key, left)
