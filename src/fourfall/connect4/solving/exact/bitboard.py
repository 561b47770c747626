"""Bitboards for the exact search: a board size's constants, its patterns, and a node's children.

The cells are laid out as `masks.py` draws them. Each pattern function takes an int, or `Lanes` to
do the same for every child of a position at once. A `step` is the distance in bits from one cell
of a line to the next.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fourfall._native.compiler import inlined
from fourfall._native.constants import Constants, Wide, constant_lanes
from fourfall._native.lanes import LANES, Bits, Lanes, select
from fourfall._native.wide import WORD_BITS
from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.rules import Rules

UP = 1


@dataclass(frozen=True)
class BoardShape(Constants):
    columns: int
    rows: int

    @cached_property
    def cells(self) -> int:
        return self.columns * self.rows

    @cached_property
    def stride(self) -> int:
        return self._masks.stride

    @cached_property
    def bits(self) -> int:
        return self._masks.bits

    @cached_property
    def words(self) -> int:
        """How many 64-bit words a bitboard takes, and an entry in the table."""
        return 1 if self.bits <= WORD_BITS else 2

    @cached_property
    def bottom(self) -> int:
        return self._bitboard(self._masks.bottom)

    @cached_property
    def board(self) -> int:
        return self._bitboard(self._masks.board)

    @cached_property
    def claimable(self) -> int:
        """The top row, and every second row below it."""
        return self._bitboard(sum(self.bottom << row for row in range(self.rows - 1, -1, -2)))

    @cached_property
    def lane_numbers(self) -> Lanes:
        return constant_lanes(list(range(LANES)))

    @cached_property
    def one_in(self) -> int:
        """The cells that are at least one column in from both edges."""
        return self._inset(1)

    @cached_property
    def two_in(self) -> int:
        return self._inset(2)

    @cached_property
    def three_in(self) -> int:
        return self._inset(3)

    def _inset(self, columns: int) -> int:
        return self._bitboard(sum(self._masks.columns[columns:-columns]))

    @cached_property
    def _masks(self) -> Masks:
        return masks_of(Rules(columns=self.columns, rows=self.rows))

    def _bitboard(self, cells: int) -> int:
        return Wide(cells) if self.words > 1 else cells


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


class Children(NamedTuple):
    """Bitboards, where "ours" is the side that makes the move."""

    move: Lanes  # the new disc; zero in the lanes that hold no child
    ours: Lanes
    ours_before: int
    theirs: int
    occupied: Lanes
    playable: Lanes
    threats: Lanes  # ours
    replies: Lanes  # those that do not lose at once


@inlined
def beyond_lanes(moves: int) -> int:
    """Those of `moves` that `spread` has no room for."""
    for _ in range(LANES):
        moves &= moves - 1
    return moves


@inlined
def expand(shape: BoardShape, mover: int, occupied: int, move: Lanes) -> Children:
    ours, filled = move | mover, move | occupied
    open_cells = playable(shape, filled)
    our_threats = threats(shape, ours, filled)
    replies = safe_moves(open_cells, our_threats)
    return Children(move, ours, mover, mover ^ occupied, filled, open_cells, our_threats, replies)
