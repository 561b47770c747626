"""The classic `Board`, on which X and O drop checkers."""

from numbers import Integral

from fourfall._support.checks import whole_number
from fourfall.connect4.classic import cells
from fourfall.connect4.errors import IllegalMoveError

PLAYERS = ("X", "O")
EMPTY = " "


class Board:
    """A Connect Four board that does not enforce turns. Columns count from 0."""

    def __init__(self, rows: int, columns: int, *, connect: int = 4) -> None:
        self._data = cells.blank_cells(rows, columns, EMPTY)
        self._connect = cells.line_length(connect)

    def __getstate__(self) -> dict[str, object]:
        """Even a shallow copy gets cells of its own."""
        return vars(self) | {"_data": self.data}

    @property
    def rows(self) -> int:
        return len(self._data)

    @property
    def columns(self) -> int:
        return len(self._data[0])

    @property
    def data(self) -> list[list[str]]:
        """A copy of the cells, from the top row down."""
        return [row.copy() for row in self._data]

    def allows_move(self, column: int) -> bool:
        """Whether the column exists and has room."""
        exists = isinstance(column, Integral) and 0 <= column < self.columns
        return exists and self._data[0][column] == EMPTY

    def add_move(self, column: int, player: str) -> None:
        """Drop the player's checker into a column."""
        _check_player(player)
        whole_number("column", column, 0, self.columns - 1, IllegalMoveError)
        if not self.allows_move(column):
            raise IllegalMoveError(f"column {column} is full")
        self._data[cells.lowest_empty_row(self._data, column, EMPTY)][column] = player

    def is_full(self) -> bool:
        return EMPTY not in self._data[0]

    def wins_for(self, player: str) -> bool:
        """Whether the player has a line: across, down or along either diagonal."""
        _check_player(player)
        return cells.has_line(self._data, player, self._connect)

    def print(self) -> None:
        print(self)

    def __str__(self) -> str:
        rows = ["|" + "|".join(row) + "|" for row in self._data]
        floor = "-" * len(rows[0])
        return "\n".join([*rows, floor, " " + cells.column_labels(self.columns)])


def _check_player(player: str) -> None:
    if player not in PLAYERS:
        raise IllegalMoveError(f"the player must be 'X' or 'O', not {player!r}")
