"""Connect-4 patterns on bitboards, laid out as `masks.py` draws them.

Each function takes an int, or `Lanes` to do the same for every child of a position at once.
A `step` is the distance in bits from one cell of a line to the next.
"""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Bits, select
from fourfall.connect4.solving.exact.shape import BoardShape

UP = 1


@inlined
def sideways_steps(shape: BoardShape) -> tuple[int, int, int]:
    """Across, and along the two diagonals."""
    return shape.stride, shape.stride - UP, shape.stride + UP


@inlined
def line_starts(cells: Bits, step: int) -> Bits:
    """The first cell of each line of four that lies wholly within `cells`."""
    pairs = cells & (cells >> step)
    return pairs & (pairs >> 2 * step)


@inlined
def holding_one(discs: Bits, step: int) -> Bits:
    """The first cell of each line of four that holds at least one of `discs`."""
    either = discs | discs >> step
    return either | either >> 2 * step


@inlined
def holding_two(discs: Bits, step: int) -> Bits:
    """The first cell of each line of four that holds at least two of `discs`."""
    either, both = discs | discs >> step, discs & discs >> step
    return both | both >> 2 * step | either & either >> 2 * step


@inlined
def any_line(shape: BoardShape, cells: Bits) -> Bits:
    """Not zero if `cells` hold a line of four."""
    across, falling, rising = sideways_steps(shape)
    straight = line_starts(cells, UP) | line_starts(cells, across)
    return straight | line_starts(cells, falling) | line_starts(cells, rising)


@inlined
def _completions(discs: Bits, step: int) -> Bits:
    behind, ahead = discs << step, discs >> step
    two_behind, two_ahead = behind & (discs << 2 * step), ahead & (discs >> 2 * step)
    return two_behind & (ahead | discs << 3 * step) | two_ahead & (behind | discs >> 3 * step)


@inlined
def threats(shape: BoardShape, discs: Bits, occupied: Bits) -> Bits:
    """The empty cells that would give `discs` a line."""
    across, falling, rising = sideways_steps(shape)
    on_top = (discs << UP) & (discs << 2 * UP) & (discs << 3 * UP)
    diagonal = _completions(discs, falling) | _completions(discs, rising)
    return (on_top | _completions(discs, across) | diagonal) & (shape.board ^ occupied)


@inlined
def playable(shape: BoardShape, occupied: Bits) -> Bits:
    """The lowest empty cell of each column."""
    return (occupied + shape.bottom) & shape.board


@inlined
def upwards(shape: BoardShape, cells: Bits) -> Bits:
    """`cells`, and every cell above one of them."""
    spare_bits = shape.board + shape.bottom
    return (spare_bits - cells | cells) & shape.board


@inlined
def whole_columns(shape: BoardShape, cells: Bits) -> Bits:
    """Every cell of the columns that `cells` are in."""
    feet = upwards(shape, cells) >> shape.rows - 1 & shape.bottom
    return (feet << shape.rows) - feet


@inlined
def safe_moves(moves: Bits, enemy_threats: Bits) -> Bits:
    """Those of `moves` after which the enemy cannot win at once."""
    blocks = moves & enemy_threats
    second_block = blocks & (blocks - 1)
    options = select(blocks, select(second_block, 0, blocks), moves)
    return options & ~(enemy_threats >> UP)


@inlined
def mirrored(shape: BoardShape, cells: Bits) -> Bits:
    """The same cells with left and right swapped, spare bits included."""
    column = (1 << shape.stride) - 1
    image = cells & column
    for index in range(1, shape.columns):
        image = image << shape.stride | (cells >> index * shape.stride) & column
    return image
