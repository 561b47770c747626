"""How good a quiet position looks, and how promising a move. Values are for the side to move."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import lowest_bit
from fourfall._native.memory import Words
from fourfall.connect4.engine.general import board as at
from fourfall.connect4.engine.general.board import threats_above

# A line that only one side has discs in, by how many more it needs. Longer waits are worth 1.
WORTH_BY_GAPS = (0, 26, 12, 3)
# Only a column's lowest threat counts. It is worth most on a row that its owner gets when the
# board fills up: the odd rows for the first player, and the even ones for the second.
ON_OWN_ROW, ON_OTHER_ROW, PER_ROW_AWAY, STACKED = 110, 30, 3, 220
FARTHEST_ROWS = 8
TEMPO = 14


def line_worth(first: int, second: int, connect: int) -> int:
    if bool(first) == bool(second):
        return 0
    gaps = max(connect - first - second, 0)
    return (WORTH_BY_GAPS[gaps] if gaps < len(WORTH_BY_GAPS) else 1) * (1 if first else -1)


@inlined
def evaluate(board: Words, side: int) -> int:
    value = TEMPO + (-board[at.BALANCE] if side else board[at.BALANCE])
    for column in range(board[at.COLUMNS]):
        ours, theirs = threats_above(board, column, side), threats_above(board, column, 1 - side)
        if ours | theirs:
            height = board[at.HEIGHTS + column]
            value += _threat_worth(ours, theirs, height + side)
            value -= _threat_worth(theirs, ours, height + 1 - side)
    return value


@inlined
def _threat_worth(threats: int, enemy_threats: int, parity: int) -> int:
    if not threats:
        return 0
    rise = lowest_bit(threats)
    if enemy_threats & (1 << rise) - 1:
        return 0
    worth = ON_OTHER_ROW if (parity + rise) & 1 else ON_OWN_ROW
    if threats >> rise & 2 and not enemy_threats >> rise & 1:
        worth += STACKED
    return worth - PER_ROW_AWAY * min(rise, FARTHEST_ROWS)


@inlined
def promise(board: Words, column: int, side: int) -> int:
    """What a move adds to our lines, and takes from theirs."""
    cell = column * at.SIDE + board[at.HEIGHTS + column]
    first, disc, gain = at.CELL_LINES + cell * at.LINES_PER_CELL, 1 << side * at.COUNT_BITS, 0
    for index in range(first, first + board[at.LINE_COUNTS + cell]):
        counts = board[board[index]] & at.COUNTS_MASK
        gain += board[at.LINE_WORTH + counts + disc] - board[at.LINE_WORTH + counts]
    wastes_threat = threats_above(board, column, side) & 2
    return (-gain if side else gain) - (ON_OWN_ROW if wastes_threat else 0)
