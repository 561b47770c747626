"""A board of any size, kept in one block of words, with a tally of every possible line.

A cell is `column * SIDE + row`. A line's word holds each side's count of discs in it and, above
those, the sum of its empty cells. When one cell is left, that sum names it.
"""

from fourfall._native import memory
from fourfall._native.compiler import inlined
from fourfall._native.memory import Words
from fourfall.connect4.game.rules import MAX_CONNECT, MAX_SIDE

SIDE, SIDE_BITS = MAX_SIDE, 5
CELLS, DIRECTIONS = SIDE * SIDE, 4
LINES_PER_CELL = DIRECTIONS * MAX_CONNECT
COUNT_BITS = 5
COUNTS_MASK = (1 << 2 * COUNT_BITS) - 1
GAPS_SHIFT = 2 * COUNT_BITS

# Where each thing is in the block. A side is 0 for the first player and 1 for the second.
COLUMNS, ROWS, CONNECT, BALANCE, HASH, CHECK, TABLE, TABLE_MASK = range(
    memory.WORDS, memory.WORDS + 8
)
HEIGHTS = TABLE_MASK + 1
THREAT_ROWS = HEIGHTS + SIDE  # by side and column: a bit for each row that would win
THREAT_COUNTS = THREAT_ROWS + 2 * SIDE  # by side and cell: how many lines it would finish
LINE_WORTH = THREAT_COUNTS + 2 * CELLS  # by a line's two counts: its worth to the first player
SALTS = LINE_WORTH + COUNTS_MASK + 1  # by side and cell: two random words
LINES = SALTS + 4 * CELLS
LINE_COUNTS = LINES + DIRECTIONS * CELLS  # by cell: how many lines pass through it
CELL_LINES = LINE_COUNTS + CELLS  # by cell: where those lines are
RANKS = CELL_LINES + CELLS * LINES_PER_CELL  # by empty cells and column: the order of the moves
DISCS = RANKS + (CELLS + 1) * SIDE  # the position to search, each disc as `column * 2 + side`
BLOCK_WORDS = DISCS + CELLS


@inlined
def drop(board: Words, column: int, side: int) -> None:
    row = board[HEIGHTS + column]
    board[HEIGHTS + column] = row + 1
    _tally(board, column * SIDE + row, side, 1)


@inlined
def lift(board: Words, column: int, side: int) -> None:
    row = board[HEIGHTS + column] - 1
    board[HEIGHTS + column] = row
    _tally(board, column * SIDE + row, side, -1)


@inlined
def _tally(board: Words, cell: int, side: int, change: int) -> None:
    disc = (1 << side * COUNT_BITS) - (cell << GAPS_SHIFT)
    one_short = board[CONNECT] - 1 << side * COUNT_BITS
    first, balance = CELL_LINES + cell * LINES_PER_CELL, 0
    for at in range(first, first + board[LINE_COUNTS + cell]):
        line = board[at]
        before = board[line]
        after = board[line] = before + change * disc
        balance += (
            board[LINE_WORTH + (after & COUNTS_MASK)] - board[LINE_WORTH + (before & COUNTS_MASK)]
        )
        with_disc = after if change > 0 else before
        if with_disc & COUNTS_MASK == one_short:
            _count_threat(board, with_disc >> GAPS_SHIFT, side, change)
    board[BALANCE] += balance
    board[HASH] ^= board[SALTS + 2 * (side * CELLS + cell)]
    board[CHECK] ^= board[SALTS + 2 * (side * CELLS + cell) + 1]


@inlined
def _count_threat(board: Words, cell: int, side: int, change: int) -> None:
    before = board[THREAT_COUNTS + side * CELLS + cell]
    board[THREAT_COUNTS + side * CELLS + cell] = before + change
    if before == 0 or before + change == 0:
        board[THREAT_ROWS + side * SIDE + (cell >> SIDE_BITS)] ^= 1 << (cell & SIDE - 1)


@inlined
def threats_above(board: Words, column: int, side: int) -> int:
    """A side's threats in a column, with bit 0 for the cell that is playable now."""
    return board[THREAT_ROWS + side * SIDE + column] >> board[HEIGHTS + column]
