"""Alpha-beta to a fixed depth, with forced moves followed to their end, and its evaluation.

Values are for the side to move. A win is worth `WIN` plus the cells that it leaves empty, and no
estimate comes near that. No move is pruned on a guess, so a win that is found is proven, and none
within the depth is missed.
"""

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import lowest_bit
from fourfall._native.memory import WORD_BYTES, Words, count_node, words_at
from fourfall.connect4.solving.general import board as at
from fourfall.connect4.solving.general.board import drop, lift, threats_above

# A line that only one side has discs in, by how many more it needs. Longer waits are worth 1.
WORTH_BY_GAPS = (0, 26, 12, 3)
# Only a column's lowest threat counts. It is worth more with a second straight above it.
THREAT, STACKED = 30, 220
ZUGZWANG = 130  # for the side that wins if the board fills up with no new threats
TEMPO = 14

WIN = 1 << 24
INFINITY, ABORTED = 2 * WIN, 3 * WIN
WINS_NOW = -1
FIRST_CHOICE = 1 << 20

# A table entry is two words: a 64-bit check, then value | depth (11 bits) | column (5) | kind (2).
ENTRY_BYTES = 2 * WORD_BYTES
AT_LEAST, AT_MOST = 1, 2
COLUMN_SHIFT, DEPTH_SHIFT, VALUE_SHIFT = 2, 7, 18
COLUMN_MASK, DEPTH_MASK = at.SIDE - 1, (1 << VALUE_SHIFT - DEPTH_SHIFT) - 1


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
        return value - ZUGZWANG * _zugzwang_winner(their_threats, their_odd, our_threats, our_odd)
    return value + ZUGZWANG * _zugzwang_winner(our_threats, our_odd, their_threats, their_odd)


@inlined
def _zugzwang_winner(threats: int, odd: int, enemy_threats: int, enemy_odd: int) -> int:
    """1, 0 or -1 for the side that runs out of spare moves first.

    That side is in zugzwang. It can put the other side in zugzwang instead, by giving up a threat
    that holds back an odd number of cells. A side with no such threat left loses, if the other
    still has any threat.
    """
    if odd <= enemy_odd:
        return -1 if enemy_threats > odd else 0
    return 1 if threats > enemy_odd + 1 else 0


@inlined
def move_priority(board: Words, column: int, side: int) -> int:
    """What a move adds to our lines, and takes from theirs."""
    cell = column * at.SIDE + board[at.HEIGHTS + column]
    first, disc, gain = at.CELL_LINES + cell * at.LINES_PER_CELL, 1 << side * at.COUNT_BITS, 0
    for index in range(first, first + board[at.LINE_COUNTS + cell]):
        counts = board[board[index]] & at.COUNTS_MASK
        gain += board[at.LINE_WORTH + counts + disc] - board[at.LINE_WORTH + counts]
    wastes_threat = threats_above(board, column, side) & 2
    return (-gain if side else gain) - (ZUGZWANG if wastes_threat else 0)


@kernel
def value_of(control: int, discs: int, depth: int, alpha: int, beta: int) -> int:
    """Set up the position at DISCS, search it, and leave the board empty again."""
    board = words_at(control)
    for index in range(discs):
        drop(board, board[at.DISCS + index] >> 1, board[at.DISCS + index] & 1)
    left = board[at.COLUMNS] * board[at.ROWS] - discs
    value = search(control, discs & 1, left, min(depth, left), alpha, beta)
    for index in range(discs - 1, -1, -1):
        lift(board, board[at.DISCS + index] >> 1, board[at.DISCS + index] & 1)
    return value


@subroutine
def search(control: int, side: int, left: int, depth: int, alpha: int, beta: int) -> int:
    if not count_node(control):
        return ABORTED
    board = words_at(control)
    moves = _safe_moves(board, side)
    value = _settled(board, moves, side, left, depth, alpha)
    if value != INFINITY:
        return value
    entry = words_at(board[at.TABLE] + (board[at.HASH] & board[at.TABLE_MASK]) * ENTRY_BYTES)
    known = entry[1] if entry[0] == board[at.CHECK] else 0
    if _is_enough(known, depth, alpha, beta):
        return known >> VALUE_SHIFT

    ranks = at.RANKS + left * at.SIDE
    _rank_moves(board, ranks, moves, side, known)
    deeper = min(depth - 1 if moves & moves - 1 else depth, left - 1)
    best, best_column = -INFINITY, 0
    while moves and best < beta:
        column = _best_ranked(board, ranks, moves)
        moves ^= 1 << column
        floor = max(alpha, best)
        drop(board, column, side)
        # Later moves are only asked whether they are better, which is quicker than by how much.
        ceiling = beta if best == -INFINITY else floor + 1
        value = -search(control, 1 - side, left - 1, deeper, -ceiling, -floor)
        if ceiling <= value < beta:
            value = -search(control, 1 - side, left - 1, deeper, -beta, -floor)
        lift(board, column, side)
        if value == -ABORTED:
            return ABORTED
        if value > best:
            best, best_column = value, column
    kind = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
    entry[0] = board[at.CHECK]
    entry[1] = (
        best << VALUE_SHIFT | max(depth, 0) << DEPTH_SHIFT | best_column << COLUMN_SHIFT | kind
    )
    return best


@inlined
def _safe_moves(board: Words, side: int) -> int:
    """A bit for each column that does not lose at once, or WINS_NOW."""
    safe = blocks = 0
    for column in range(board[at.COLUMNS]):
        if board[at.HEIGHTS + column] < board[at.ROWS]:
            if threats_above(board, column, side) & 1:
                return WINS_NOW
            theirs = threats_above(board, column, 1 - side)
            blocks |= (theirs & 1) << column
            safe |= (~theirs >> 1 & 1) << column
    if blocks & blocks - 1:
        return 0
    return safe & blocks if blocks else safe


@inlined
def _settled(board: Words, moves: int, side: int, left: int, depth: int, alpha: int) -> int:
    """The value, if it takes no search; otherwise INFINITY."""
    if moves == WINS_NOW:
        return WIN + left - 1
    if left and not moves:
        return -(WIN + left - 2)
    if left <= 2:
        return 0
    if alpha >= WIN + left - 3:
        return WIN + left - 3
    return evaluate(board, side, left) if depth <= 0 and moves & moves - 1 else INFINITY


@inlined
def _is_enough(known: int, depth: int, alpha: int, beta: int) -> bool:
    value = known >> VALUE_SHIFT
    needed = AT_LEAST if value >= beta else AT_MOST if value <= alpha else AT_LEAST | AT_MOST
    return known & needed == needed and known >> DEPTH_SHIFT & DEPTH_MASK >= depth


@inlined
def _rank_moves(board: Words, ranks: int, moves: int, side: int, known: int) -> None:
    while moves:
        column = lowest_bit(moves)
        moves ^= 1 << column
        board[ranks + column] = move_priority(board, column, side)
    if known & AT_LEAST:
        board[ranks + (known >> COLUMN_SHIFT & COLUMN_MASK)] = FIRST_CHOICE


@inlined
def _best_ranked(board: Words, ranks: int, moves: int) -> int:
    best = lowest_bit(moves)
    while moves:
        column = lowest_bit(moves)
        moves ^= 1 << column
        best = column if board[ranks + column] > board[ranks + best] else best
    return best
