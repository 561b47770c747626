"""Connect Four for black and red, on a grid of any size. Run it with: python grid.py"""

import sys

BLACK = "B"
RED = "R"
EMPTY = "*"
COLOUR_NAMES = {BLACK: "Black", RED: "Red"}
USUAL_ROWS = 6
USUAL_COLUMNS = 7
WINNING_LENGTH = 4
NO_ROW = -1
DIGITS = 10

# One step along a line, in rows and columns: across, down, and the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

COLOUR_PROMPT = "First player, choose your colour, black or red (B/R): "


class Grid:
    """Each cell holds B, R or *. Row 0 is the top, and column 0 is the left."""

    def __init__(
        self, rows: int = USUAL_ROWS, columns: int = USUAL_COLUMNS, connect: int = WINNING_LENGTH
    ) -> None:
        self._rows = rows
        self._columns = columns
        self._connect = connect
        self._cells = [[EMPTY] * columns for _ in range(rows)]

    def full_board(self) -> bool:
        return EMPTY not in self._cells[0]

    def is_col_valid(self, column: int) -> bool:
        """Whether the column exists, full or not."""
        return 0 <= column < self._columns

    def first_empty(self, column: int) -> int:
        """The row where a disc would land, or -1 if the column is full."""
        if not self.is_col_valid(column):
            raise ValueError(f"there is no column {column}")
        for row in range(self._rows - 1, -1, -1):
            if self._cells[row][column] == EMPTY:
                return row
        return NO_ROW

    def drop(self, column: int, colour: str) -> int:
        """Drop a disc into a column, and return the row where it lands."""
        row = self.first_empty(column)
        if row == NO_ROW or colour not in COLOUR_NAMES:
            raise ValueError(f"{colour} cannot play in column {column}")
        self._cells[row][column] = colour
        return row

    def check_for_win(self) -> bool:
        """Whether either colour has a line that starts at any cell and runs in any direction."""
        for row in range(self._rows):
            for column in range(self._columns):
                for down, across in DIRECTIONS:
                    if self._has_line(row, column, down, across):
                        return True
        return False

    def _has_line(self, row: int, column: int, down: int, across: int) -> bool:
        colour = self._cells[row][column]
        for _ in range(self._connect - 1):
            row += down
            column += across
            is_on_grid = row < self._rows and self.is_col_valid(column)
            if not is_on_grid or self._cells[row][column] != colour:
                return False
        return colour != EMPTY

    def show_board(self) -> None:
        print(self)

    def __str__(self) -> str:
        lines = [" ".join(row) for row in self._cells]
        labels = [str(column % DIGITS) for column in range(self._columns)]
        lines.append(" ".join(labels))
        return "\n".join(lines)


def ask(prompt: str) -> str:
    answer = input(prompt)
    if not sys.stdin.isatty():  # Show piped input, as a keyboard would have.
        print(answer)
    return answer.strip()


def ask_for_colour() -> str:
    while True:
        answer = ask(COLOUR_PROMPT).capitalize()
        for colour, name in COLOUR_NAMES.items():
            if answer in (colour, name):
                return colour
        print("Please enter B or R.")


def ask_for_column(grid: Grid, colour: str) -> int:
    while True:
        answer = ask(f"{COLOUR_NAMES[colour]}'s choice: ")
        if not answer.isdecimal() or not grid.is_col_valid(int(answer)):
            print("Please enter the number of a column.")
        elif grid.first_empty(int(answer)) == NO_ROW:
            print(f"Column {answer} is full.")
        else:
            return int(answer)


def play(grid: Grid, colour: str) -> str:
    """Take turns, starting with this colour, and return the game's result in words."""
    while not grid.full_board():
        print(f"\n{grid}\n")
        grid.drop(ask_for_column(grid, colour), colour)
        if grid.check_for_win():
            return f"{COLOUR_NAMES[colour]} wins -- Congratulations!"
        colour = RED if colour == BLACK else BLACK
    return "The board is full -- it's a draw!"


def main() -> None:
    print("Welcome to Connect Four!\n")
    grid = Grid()
    result = play(grid, ask_for_colour())
    print(f"\n{result}\n")
    grid.show_board()


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nThe game was left unfinished.")
