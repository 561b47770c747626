"""The classic `Grid`, on which black and red drop discs."""

from numbers import Integral

from fourfall._support.checks import whole_number
from fourfall.connect4.classic import cells
from fourfall.connect4.errors import IllegalMoveError
from fourfall.connect4.game.rules import two_indexes

COLOURS = ("B", "R")
EMPTY = "*"


class Grid:
    """A Connect Four grid whose cells hold B, R or *. Row 0 is the top, and column 0 the left."""

    def __init__(self, rows: int = 6, columns: int = 7, *, connect: int = 4) -> None:
        self._cells = cells.blank_cells(rows, columns, EMPTY)
        self._connect = cells.line_length(connect)

    def __getstate__(self) -> dict[str, object]:
        """Even a shallow copy gets cells of its own."""
        return vars(self) | {"_cells": [row.copy() for row in self._cells]}

    @property
    def rows(self) -> int:
        return len(self._cells)

    @property
    def columns(self) -> int:
        return len(self._cells[0])

    def __getitem__(self, cell: tuple[int, int]) -> str:
        """What is at `grid[row, column]`."""
        row, column = two_indexes(cell, "row, column")
        whole_number("row", row, 0, self.rows - 1)
        whole_number("column", column, 0, self.columns - 1)
        return self._cells[row][column]

    def full_board(self) -> bool:
        return EMPTY not in self._cells[0]

    def is_col_valid(self, column: int) -> bool:
        """Whether the column exists, full or not."""
        return isinstance(column, Integral) and 0 <= column < self.columns

    def first_empty(self, column: int) -> int:
        """The row where a disc would land, or -1 if the column is full."""
        whole_number("column", column, 0, self.columns - 1, IllegalMoveError)
        return cells.lowest_empty_row(self._cells, column, EMPTY)

    def drop(self, column: int, colour: str) -> int:
        """Drop a disc into a column, and return the row where it lands."""
        if colour not in COLOURS:
            raise IllegalMoveError(f"the colour must be 'B' or 'R', not {colour!r}")
        row = self.first_empty(column)
        if row == cells.NO_ROW:
            raise IllegalMoveError(f"column {column} is full")
        self._cells[row][column] = colour
        return row

    def check_for_win(self) -> bool:
        """Whether either colour has a line: across, down or along either diagonal."""
        return any(cells.has_line(self._cells, colour, self._connect) for colour in COLOURS)

    def show_board(self) -> None:
        print(self)

    def __str__(self) -> str:
        rows = [" ".join(row) for row in self._cells]
        return "\n".join([*rows, cells.column_labels(self.columns)])
