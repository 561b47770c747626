"""How good a quiet position looks, and how promising a move. Values are for the side to move."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import lowest_bit
from fourfall._native.memory import Words
from fourfall.connect4.solving.general import board as at
from fourfall.connect4.solving.general.board import threats_above

# A line that only one side has discs in, by how many more it needs. Longer waits are worth 1.
WORTH_BY_GAPS = (0, 26, 12, 3)
# Only a column's lowest threat counts. It is worth more with a second straight above it.
THREAT, STACKED = 30, 220
ZUGZWANG = 130  # for the side that wins if the board fills up with no new threats
TEMPO = 14


def line_worth(first: int, second: int, connect: int) -> int:
    if bool(first) == bool(second):
        return 0
    gaps = max(connect - first - second, 0)
    return (WORTH_BY_GAPS[gaps] if gaps < len(WORTH_BY_GAPS) else 1) * (1 if first else -1)


@inlined
def evaluate(board: Words, side: int, left: int) -> int:
    value = TEMPO + (-board[at.BALANCE] if side else board[at.BALANCE])
    # Nobody plays beneath a threat until they must, so the cells from there up are held back.
    spare_moves, our_threats, our_odd, their_threats, their_odd = left, 0, 0, 0, 0
    for column in range(board[at.COLUMNS]):
        ours, theirs = threats_above(board, column, side), threats_above(board, column, 1 - side)
        if ours | theirs:
            rise = lowest_bit(ours | theirs)
            held = board[at.ROWS] - board[at.HEIGHTS + column] - rise + 1
            spare_moves -= held
            is_ours, is_theirs = ours >> rise & 1, theirs >> rise & 1
            our_threats, their_threats = our_threats + is_ours, their_threats + is_theirs
            if not is_theirs:
                our_odd += held & 1
                value += THREAT + STACKED * (ours >> rise + 1 & 1)
            elif not is_ours:
                their_odd += held & 1
                value -= THREAT + STACKED * (theirs >> rise + 1 & 1)
    if spare_moves & 1:
        return value - ZUGZWANG * _fate(their_threats, their_odd, our_threats, our_odd)
    return value + ZUGZWANG * _fate(our_threats, our_odd, their_threats, their_odd)


@inlined
def _fate(threats: int, odd: int, enemy_threats: int, enemy_odd: int) -> int:
    """1, 0 or -1 for the side that runs out of spare moves first.

    That side is in zugzwang. It can put the other side in zugzwang instead, by giving up a threat
    that holds back an odd number of cells. A side with no such threat left loses, if the other
    still has any threat.
    """
    if odd <= enemy_odd:
        return -1 if enemy_threats > odd else 0
    return 1 if threats > enemy_odd + 1 else 0


@inlined
def promise(board: Words, column: int, side: int) -> int:
    """What a move adds to our lines, and takes from theirs."""
    cell = column * at.SIDE + board[at.HEIGHTS + column]
    first, disc, gain = at.CELL_LINES + cell * at.LINES_PER_CELL, 1 << side * at.COUNT_BITS, 0
    for index in range(first, first + board[at.LINE_COUNTS + cell]):
        counts = board[board[index]] & at.COUNTS_MASK
        gain += board[at.LINE_WORTH + counts + disc] - board[at.LINE_WORTH + counts]
    wastes_threat = threats_above(board, column, side) & 2
    return (-gain if side else gain) - (ZUGZWANG if wastes_threat else 0)
