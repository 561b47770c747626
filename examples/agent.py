"""An agent in the form of Kaggle's ConnectX. It needs nothing installed, and plays there unchanged.

Rate it with: fourfall connect4 rate examples/agent.py
"""

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def dropped(board: list[int], column: int, mark: int, columns: int) -> tuple[list[int], int]:
    """The board after a move, and the cell that the disc lands in. The top row comes first."""
    cell = max(cell for cell in range(column, len(board), columns) if not board[cell])
    return [*board[:cell], mark, *board[cell + 1 :]], cell


def wins(board: list[int], column: int, mark: int, rules: dict[str, int]) -> bool:
    if board[column]:
        return False
    board, cell = dropped(board, column, mark, rules["columns"])

    def run(down: int, across: int) -> int:
        y, x, length = cell // rules["columns"] + down, column + across, 0
        while 0 <= y < rules["rows"] and 0 <= x < rules["columns"]:
            if board[y * rules["columns"] + x] != mark:
                break
            y, x, length = y + down, x + across, length + 1
        return length

    return any(1 + run(y, x) + run(-y, -x) >= rules["inarow"] for y, x in DIRECTIONS)


def agent(observation: dict, configuration: dict[str, int]) -> int:
    """It takes a win, blocks a loss, sets up no win for the other side, and likes the middle."""
    board, own, columns = observation["board"], observation["mark"], configuration["columns"]
    other = 3 - own

    def merit(column: int) -> tuple[bool, bool, bool, float]:
        after, _ = dropped(board, column, own, columns)
        return (
            wins(board, column, own, configuration),
            wins(board, column, other, configuration),
            not wins(after, column, other, configuration),
            -abs(column - (columns - 1) / 2),
        )

    return max((column for column in range(columns) if not board[column]), key=merit)
