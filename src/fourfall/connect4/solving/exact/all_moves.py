"""The score of every move in one compiled call, for positions so easy that Python's share shows."""

from fourfall._native.compiler import inlined, kernel
from fourfall._native.lanes import any_bit, from_words
from fourfall._native.memory import words_at
from fourfall.connect4.solving.exact.bitboard import BoardShape, playable, safe_moves, threats
from fourfall.connect4.solving.exact.search import ABORTED, Words, search

FEWEST_CELLS = 3  # that `search` needs to be empty


@kernel
def score_moves(
    shape: BoardShape,
    control: int,
    mover: Words,
    occupied: Words,
    left: int,
    weak: bool,
    out: int,
) -> bool:
    """Write a word at `out` for each legal move, from the left. False if the nodes ran out."""
    own, filled = from_words(shape.board, mover), from_words(shape.board, occupied)
    moves = playable(shape, filled)
    wins = threats(shape, own, filled)
    safe = safe_moves(moves, threats(shape, own ^ filled, filled))
    count = 0
    while any_bit(moves):
        move = moves & -moves
        if any_bit(move & wins):
            score = (left + 1) >> 1
        elif any_bit(move & safe):
            score = _score(shape, control, own, filled, move, left, weak)
        else:
            score = -(left >> 1)
        if score == ABORTED:
            return False
        words_at(out)[count] = max(-1, min(score, 1)) if weak else score
        moves, count = moves ^ move, count + 1
    return True


@inlined
def _score(
    shape: BoardShape, control: int, mover: int, occupied: int, move: int, left: int, weak: bool
) -> int:
    """Of a move that ends the game neither at once nor after the reply."""
    lower, upper = (-1, 1) if weak else (-(left >> 1), left >> 1)
    while lower < upper:
        beta = min(max(1, lower + 1), upper)  # outwards from a draw; halving takes more nodes
        bound = search(shape, control, mover, occupied, move, left, beta)
        if bound == ABORTED:
            return ABORTED
        lower, upper = (bound, upper) if bound >= beta else (lower, bound)
    return lower
