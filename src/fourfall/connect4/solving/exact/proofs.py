"""Bounds on a score that can be read off the board, with no search.

Most rest on *following*: answering each move in the cell on top of it. With an even number of
cells left, that claims every empty cell in the top row, two below it, and so on, except those
that are playable now (Allis's claimeven). The opponent is given all the rest.
"""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Lanes, any_bit, highest, select
from fourfall.connect4.solving.exact import bitboard
from fourfall.connect4.solving.exact.bitboard import UP, BoardShape, Children, any_line, line_starts

DRAW, SLOWEST_WIN = 0, 1
UNDECIDED = -100  # below every score


@inlined
def decide(shape: BoardShape, children: Children, left: int, beta: int) -> int:
    """A bound that settles whether the score reaches `beta`, or UNDECIDED."""
    if any_bit(select(children.replies, 0, children.move)):
        return (left - 1) >> 1  # a win with our next move but one
    ceiling = (left - 3) >> 1 if any_bit(any_line(shape, shape.board ^ children.theirs)) else DRAW
    if ceiling < beta:
        return ceiling
    floor = -((left - 2) >> 1)
    if floor >= beta:
        return floor
    goal = max(beta, SLOWEST_WIN)
    if left & 1:
        sure = _by_following(shape, children, goal)
    else:
        sure = _by_odd_threat(shape, children, goal)
    sure = select(children.move, sure, UNDECIDED)
    return highest(sure) if any_bit(sure >= beta) else UNDECIDED


@inlined
def _by_following(shape: BoardShape, children: Children, goal: int) -> Lanes:
    """What each move makes sure of, when it leaves an even number of cells."""
    claimed = shape.claimable & ~(children.occupied | children.playable)
    wins = any_line(shape, children.ours | claimed & _soon_enough(shape, goal))
    return select(_dangers(shape, children, claimed), UNDECIDED, select(wins, goal, DRAW))


@inlined
def _by_odd_threat(shape: BoardShape, children: Children, goal: int) -> Lanes:
    """What each move makes sure of, when it leaves an odd number of cells.

    Take a threat of ours with an odd number of cells above it. Without those, itself and the cell
    beneath it, an even number is left, so we can follow until the opponent must play beneath it.
    In its column, following claims the other rows.
    """
    distant = shape.board ^ (children.occupied | children.playable)
    candidates = children.threats & distant & ~shape.claimable & _soon_enough(shape, goal)
    threat = candidates & -candidates
    claimed = (shape.claimable ^ bitboard.whole_columns(shape, threat)) & distant
    otherwise = select(any_line(shape, shape.board ^ children.ours), UNDECIDED, DRAW)
    return select(select(_dangers(shape, children, claimed), 0, threat), goal, otherwise)


@inlined
def _dangers(shape: BoardShape, children: Children, claimed: Lanes) -> Lanes:
    """Not zero if the opponent might make a line while we follow to take `claimed`.

    The game ends before they get above a threat that we have claimed. A line of theirs that lies
    straight above one of ours is harmless too, because ours is finished first.
    """
    ours = children.ours | claimed
    theirs = shape.board & ~(ours | bitboard.upwards(shape, children.threats & claimed))
    dangers = line_starts(theirs, UP)
    for step in bitboard.sideways_steps(shape):
        dangers |= line_starts(theirs, step) & ~(line_starts(ours, step) << UP)
    return dangers


@inlined
def _soon_enough(shape: BoardShape, goal: int) -> int:
    """The cells where a winning disc scores at least `goal`, as the cells above it stay empty."""
    rows = max(shape.rows - 2 * (goal - SLOWEST_WIN), 0)
    return (shape.bottom << rows) - shape.bottom
