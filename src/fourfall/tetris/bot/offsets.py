"""Where everything is in the one block of words that the compiled search works in.

A board is one word for each row, with a bit for each cell, and walls on both sides. Its margins
are those of `Well`, so the box of a piece at (x, y) is at bit `x + MARGIN` of row `y + MARGIN`.
"""

from itertools import accumulate

from fourfall.tetris.pieces import KINDS, STATES
from fourfall.tetris.setup import MAX_COLUMNS, MAX_ROWS
from fourfall.tetris.stack import HIDDEN_ROWS, MARGIN

ROWS = MAX_ROWS + HIDDEN_ROWS + 3 * MARGIN
STATE_COUNT, CELLS, MOST_KICKS = len(STATES), 4, 6
SHAPE_COUNT = len(KINDS) * STATE_COUNT  # a shape is `kind * STATE_COUNT + state`
T, NO_PIECE = KINDS.index("T"), -1
PIECES_SEEN, MOST_WEIGHTS, MOST_BANNED, WIDEST_BEAM = 6, 32, 64, 64
NO_SPIN, MINI, FULL = range(3)

# A node of the search: what is known besides its board, and then the board.
VALUE, REWARD, HELD, NEXT, CHAINED, FIRST_MOVE, TOP, BOARD = range(8)
NODE = BOARD + ROWS

(
    COLUMNS, FIELD_ROWS, CEILING, INSIDE, AT_ONCE, CAN_HOLD, BEAM, BANNED_COUNT,
    START_STATE, START_X, START_Y,
    QUEUE,  # the falling piece and the previews
    SPAWNS,  # by kind: x and y
    SHAPES,  # by shape: x and y of each cell
    TWINS,  # by shape: the first state with the same cells, and the offset to it
    KICKS,  # by shape and turn: a count, and that many offsets
    WEIGHTS,
    BANNED,  # first moves that are not to be chosen
    FITS, REACHED, TRIED, TURNED, UPGRADED, RESTS,  # by state and row: a bit for each x
    HEIGHTS,
    CHILD,
    BEAMS,  # two generations of nodes
    BLOCK_WORDS,
) = accumulate(
    [1] * 11
    + [PIECES_SEEN, 2 * len(KINDS), 2 * CELLS * SHAPE_COUNT, 3 * SHAPE_COUNT]
    + [SHAPE_COUNT * STATE_COUNT * (1 + 2 * MOST_KICKS), MOST_WEIGHTS, MOST_BANNED]
    + [STATE_COUNT * ROWS] * 6
    + [MAX_COLUMNS + 2 * MARGIN, NODE, 2 * WIDEST_BEAM * NODE],
    initial=0,
)  # fmt: skip
KICK_WORDS = 1 + 2 * MOST_KICKS
