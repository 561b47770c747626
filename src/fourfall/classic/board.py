"""Connect Four for two people at a console. Run it with: python board.py"""

import sys

EMPTY = " "
PLAYERS = ("X", "O")
WINNING_LENGTH = 4
SMALLEST_SIDE = 4
LARGEST_SIDE = 15
DIGITS = 10

# One step along a line, in rows and columns: across, down, and the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

WELCOME = "Welcome to Connect Four!"
SIZE_PROMPT = (
    "Please enter the number of rows and columns you would\n"
    f"like the game board to have (between {SMALLEST_SIDE} and {LARGEST_SIDE} inclusive): "
)
DRAW = "The board is full -- it's a draw!"


class Board:
    """A board on which X and O drop checkers. Row 0 is the top, and column 0 is the left."""

    def __init__(self, rows: int, columns: int, connect: int = WINNING_LENGTH) -> None:
        self._rows = rows
        self._columns = columns
        self._connect = connect
        self._data = [[EMPTY] * columns for _ in range(rows)]

    def allows_move(self, column: int) -> bool:
        """Whether the column exists and has room."""
        return 0 <= column < self._columns and self._data[0][column] == EMPTY

    def add_move(self, column: int, player: str) -> None:
        """Drop the player's checker onto the lowest empty cell of a column."""
        if player not in PLAYERS or not self.allows_move(column):
            raise ValueError(f"{player} cannot play in column {column}")
        row = self._rows - 1
        while self._data[row][column] != EMPTY:
            row -= 1
        self._data[row][column] = player

    def is_full(self) -> bool:
        return EMPTY not in self._data[0]

    def wins_for(self, player: str) -> bool:
        """Whether the player has a line that starts at any cell and runs in any direction."""
        for row in range(self._rows):
            for column in range(self._columns):
                for down, across in DIRECTIONS:
                    if self._has_line(player, row, column, down, across):
                        return True
        return False

    def _has_line(self, player: str, row: int, column: int, down: int, across: int) -> bool:
        for _ in range(self._connect):
            # Python reads index -1 as the last cell, so a line would wrap round without this.
            is_on_board = 0 <= row < self._rows and 0 <= column < self._columns
            if not is_on_board or self._data[row][column] != player:
                return False
            row += down
            column += across
        return True

    def print(self) -> None:
        print(self)

    def __str__(self) -> str:
        lines = ["|" + "|".join(row) + "|" for row in self._data]
        lines.append("-" * len(lines[0]))
        labels = [str(column % DIGITS) for column in range(self._columns)]
        lines.append(" " + " ".join(labels))
        return "\n".join(lines)


def ask(prompt: str) -> str:
    answer = input(prompt)
    if not sys.stdin.isatty():  # Show piped input, as a keyboard would have.
        print(answer)
    return answer.strip()


def is_legal_side(text: str) -> bool:
    return text.isdecimal() and SMALLEST_SIDE <= int(text) <= LARGEST_SIDE


def ask_for_board() -> Board:
    while True:
        sides = ask(SIZE_PROMPT).replace(",", " ").split()
        if len(sides) == 1:
            sides.append(ask("Columns: "))
        if len(sides) == 2 and is_legal_side(sides[0]) and is_legal_side(sides[1]):
            return Board(int(sides[0]), int(sides[1]))
        print(f"Please enter two numbers from {SMALLEST_SIDE} to {LARGEST_SIDE}.")


def ask_for_move(board: Board, player: str) -> int:
    while True:
        answer = ask(f"{player}'s choice: ")
        if answer.isdecimal() and board.allows_move(int(answer)):
            return int(answer)
        print("Please enter the number of a column that has room.")


def play(board: Board) -> str:
    """Take turns until the game is over, and return its result in words."""
    player, opponent = PLAYERS
    while not board.is_full():
        print(f"\n{board}\n")
        board.add_move(ask_for_move(board, player), player)
        if board.wins_for(player):
            return f"{player} wins -- Congratulations!"
        player, opponent = opponent, player
    return DRAW


def main() -> None:
    print(f"{WELCOME}\n")
    board = ask_for_board()
    result = play(board)
    print(f"\n{result}\n")
    board.print()


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nThe game was left unfinished.")
