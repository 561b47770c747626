"""One board size, as the constants that the exact search is compiled with."""

from dataclasses import dataclass
from functools import cached_property

from fourfall._native.constants import Constants, Wide, constant_lanes
from fourfall._native.lanes import LANES, Lanes
from fourfall._native.wide import WORD_BITS
from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.rules import Rules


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
    def column_cells(self) -> Lanes:
        """Lane `i` holds the cells of column `i`. Spare lanes hold none."""
        cells = [self._bitboard(column) for column in self._masks.columns]
        return constant_lanes((cells + [self._bitboard(0)] * LANES)[:LANES])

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
