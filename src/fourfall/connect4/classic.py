"""The course's `Board` and `Grid`, with the checks and the errors that a library needs."""

from numbers import Integral

from fourfall._support.checks import whole_number
from fourfall.classic import board, grid
from fourfall.connect4.errors import IllegalMoveError, RulesError
from fourfall.connect4.game.rules import MAX_CONNECT, MIN_CONNECT, two_indexes

MAX_SIDE = 1_000


class Board(board.Board):
    """A Connect Four board that does not enforce turns. Columns count from 0."""

    def __init__(self, rows: int, columns: int, *, connect: int = board.WINNING_LENGTH) -> None:
        super().__init__(*_checked_sizes(rows, columns, connect))

    def __getstate__(self) -> dict[str, object]:
        """Even a shallow copy gets cells of its own."""
        return vars(self) | {"_data": self.data}

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def columns(self) -> int:
        return self._columns

    @property
    def data(self) -> list[list[str]]:
        """A copy of the cells, from the top row down."""
        return [row.copy() for row in self._data]

    def allows_move(self, column: int) -> bool:
        return isinstance(column, Integral) and super().allows_move(column)

    def add_move(self, column: int, player: str) -> None:
        _check_player(player)
        whole_number("column", column, 0, self._columns - 1, IllegalMoveError)
        if not self.allows_move(column):
            raise IllegalMoveError(f"column {column} is full")
        super().add_move(column, player)

    def wins_for(self, player: str) -> bool:
        _check_player(player)
        return super().wins_for(player)


class Grid(grid.Grid):
    """A Connect Four grid whose cells hold B, R or *. Row 0 is the top, and column 0 the left."""

    def __init__(
        self,
        rows: int = grid.USUAL_ROWS,
        columns: int = grid.USUAL_COLUMNS,
        *,
        connect: int = grid.WINNING_LENGTH,
    ) -> None:
        super().__init__(*_checked_sizes(rows, columns, connect))

    def __getstate__(self) -> dict[str, object]:
        """Even a shallow copy gets cells of its own."""
        return vars(self) | {"_cells": [row.copy() for row in self._cells]}

    @property
    def rows(self) -> int:
        return self._rows

    @property
    def columns(self) -> int:
        return self._columns

    def __getitem__(self, cell: tuple[int, int]) -> str:
        """What is at `grid[row, column]`."""
        row, column = two_indexes(cell, "row, column")
        whole_number("row", row, 0, self._rows - 1)
        whole_number("column", column, 0, self._columns - 1)
        return self._cells[row][column]

    def is_col_valid(self, column: int) -> bool:
        return isinstance(column, Integral) and super().is_col_valid(column)

    def first_empty(self, column: int) -> int:
        whole_number("column", column, 0, self._columns - 1, IllegalMoveError)
        return super().first_empty(column)

    def drop(self, column: int, colour: str) -> int:
        if colour not in (grid.BLACK, grid.RED):
            raise IllegalMoveError(f"the colour must be 'B' or 'R', not {colour!r}")
        if self.first_empty(column) == grid.NO_ROW:
            raise IllegalMoveError(f"column {column} is full")
        return super().drop(column, colour)


def _checked_sizes(rows: int, columns: int, connect: int) -> tuple[int, int, int]:
    return (
        whole_number("rows", rows, 1, MAX_SIDE, RulesError),
        whole_number("columns", columns, 1, MAX_SIDE, RulesError),
        whole_number("connect", connect, MIN_CONNECT, MAX_CONNECT, RulesError),
    )


def _check_player(player: str) -> None:
    if player not in board.PLAYERS:
        raise IllegalMoveError(f"the player must be 'X' or 'O', not {player!r}")
