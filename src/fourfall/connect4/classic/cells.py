"""What `Board` and `Grid` share: making the cells, finding room, and finding a line."""

from fourfall._support.checks import whole_number
from fourfall.connect4.errors import RulesError
from fourfall.connect4.game.rules import MAX_CONNECT, MIN_CONNECT

MAX_SIDE = 1_000
NO_ROW = -1
LABEL_BASE = 10

# Steps in rows and in columns: across, down, and the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

Cells = list[list[str]]


def blank_cells(rows: int, columns: int, empty: str) -> Cells:
    """Rows from top to bottom, with `empty` in every cell."""
    rows = whole_number("rows", rows, 1, MAX_SIDE, RulesError)
    columns = whole_number("columns", columns, 1, MAX_SIDE, RulesError)
    return [[empty] * columns for _ in range(rows)]


def line_length(connect: int) -> int:
    return whole_number("connect", connect, MIN_CONNECT, MAX_CONNECT, RulesError)


def lowest_empty_row(cells: Cells, column: int, empty: str) -> int:
    """The row where a disc would land, or NO_ROW if the column is full."""
    for row in reversed(range(len(cells))):
        if cells[row][column] == empty:
            return row
    return NO_ROW


def column_labels(columns: int) -> str:
    """One digit under each column, starting again after 9."""
    return " ".join(str(column % LABEL_BASE) for column in range(columns))


def has_line(cells: Cells, disc: str, length: int) -> bool:
    """Whether `length` of `disc` lie in a straight line."""
    return any(
        _line_starts_at(cells, row, column, direction, length)
        for row, row_cells in enumerate(cells)
        for column, cell in enumerate(row_cells)
        if cell == disc
        for direction in DIRECTIONS
    )


def _line_starts_at(
    cells: Cells, row: int, column: int, direction: tuple[int, int], length: int
) -> bool:
    down, across = direction
    last_row, last_column = row + down * (length - 1), column + across * (length - 1)
    if last_row >= len(cells) or not 0 <= last_column < len(cells[0]):
        return False
    disc = cells[row][column]
    return all(cells[row + down * step][column + across * step] == disc for step in range(length))
