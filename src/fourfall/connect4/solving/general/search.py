"""Alpha-beta to a fixed depth, with forced moves followed to their end.

A win is worth `WIN` plus the cells that it leaves empty, and no estimate comes near that. No move
is pruned on a guess, so a win that is found is proven, and none within the depth is missed.
"""

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.control import count_node
from fourfall._native.lanes import lowest_bit
from fourfall._native.memory import WORD_BYTES, Words, words_at
from fourfall.connect4.solving.general import board as at
from fourfall.connect4.solving.general.board import drop, lift, threats_above
from fourfall.connect4.solving.general.evaluation import evaluate, promise

WIN = 1 << 24
INFINITY, ABORTED = 2 * WIN, 3 * WIN
WINS_NOW = -1
FIRST_CHOICE = 1 << 20

# A table entry is two words: a 64-bit check, then value | depth (11 bits) | column (5) | kind (2).
ENTRY_BYTES = 2 * WORD_BYTES
AT_LEAST, AT_MOST = 1, 2
COLUMN_SHIFT, DEPTH_SHIFT, VALUE_SHIFT = 2, 7, 18
COLUMN_MASK, DEPTH_MASK = at.SIDE - 1, (1 << VALUE_SHIFT - DEPTH_SHIFT) - 1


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
        board[ranks + column] = promise(board, column, side)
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
