"""One board size, as the constants that the exact search is compiled with."""

from dataclasses import dataclass
from functools import cached_property

from fourfall._native.constants import Constants, constant_lanes
from fourfall._native.lanes import Lanes
from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.rules import Rules

NARROW_LANES, WIDE_LANES = 8, 16


@dataclass(frozen=True)
class Shape(Constants):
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
    def bottom(self) -> int:
        return self._masks.bottom

    @cached_property
    def board(self) -> int:
        return self._masks.board

    @cached_property
    def claimable(self) -> int:
        """The top row, and every second row below it."""
        return sum(self.bottom << row for row in range(self.rows - 1, -1, -2))

    @cached_property
    def column_cells(self) -> Lanes:
        """Lane `i` holds the cells of column `i`. Spare lanes hold none."""
        return self._padded(self._masks.columns)

    @cached_property
    def column_numbers(self) -> Lanes:
        return self._padded(list(range(self.columns)))

    @cached_property
    def centrality(self) -> Lanes:
        """How many columns lie between each column and the nearer edge."""
        return self._padded([min(c, self.columns - 1 - c) for c in range(self.columns)])

    @cached_property
    def _masks(self) -> Masks:
        return masks_of(Rules(columns=self.columns, rows=self.rows))

    def _padded(self, values: list[int]) -> Lanes:
        lanes = NARROW_LANES if self.columns <= NARROW_LANES else WIDE_LANES
        return constant_lanes(values + [0] * (lanes - self.columns))
