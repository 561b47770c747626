import itertools

import pytest

from fourfall.connect4 import Board, Grid, IllegalMoveError, RulesError


def every_line(rows, columns):
    steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
    for column, row, (across, up) in itertools.product(range(columns), range(rows), steps):
        cells = [(column + across * step, row + up * step) for step in range(4)]
        if all(0 <= c < columns and 0 <= r < rows for c, r in cells):
            yield cells


@pytest.mark.parametrize(("rows", "columns"), [(4, 9), (9, 4), (6, 7)])
def test_every_line_wins_and_only_when_it_is_whole(rows, columns):
    for line in every_line(rows, columns):
        board = Board(rows, columns)
        heights = [0] * columns
        for column, row in line:
            assert not board.wins_for("X")
            for _ in range(row - heights[column]):
                board.add_move(column, "O")
            board.add_move(column, "X")
            heights[column] = row + 1
        assert board.wins_for("X")


def test_board_display_wraps_its_labels(capsys):
    board = Board(1, 12)
    board.add_move(11, "O")
    board.print()
    assert capsys.readouterr().out.splitlines() == [
        "| | | | | | | | | | | |O|",
        "-------------------------",
        " 0 1 2 3 4 5 6 7 8 9 0 1",
    ]


def test_board_refuses_bad_moves_and_stays_as_it_was():
    board = Board(1, 2)
    board.add_move(0, "X")
    assert [board.allows_move(column) for column in (-1, 0, 1, 2)] == [False, False, True, False]
    for column, player in [(0, "O"), (-1, "O"), (2, "O"), (1, "x")]:
        with pytest.raises(IllegalMoveError):
            board.add_move(column, player)
    assert (board.data, board.is_full()) == ([["X", " "]], False)
    board.add_move(1, "X")
    assert board.is_full()


def test_grid_fills_from_the_bottom_row():
    grid = Grid()
    assert grid.first_empty(3) == 5
    assert [grid.drop(3, colour) for colour in "BRBRBR"] == [5, 4, 3, 2, 1, 0]
    assert (grid[5, 3], grid[0, 3], grid[0, 0]) == ("B", "R", "*")
    assert (grid.first_empty(3), grid.is_col_valid(3), grid.full_board()) == (-1, True, False)
    assert not grid.is_col_valid(7)
    with pytest.raises(IllegalMoveError):
        grid.first_empty(7)


@pytest.mark.parametrize("colour", "BR")
def test_grid_sees_a_win_for_either_colour(colour):
    grid = Grid(1, 1000)
    for column in range(996, 1000):
        assert not grid.check_for_win()
        grid.drop(column, colour)
    assert grid.check_for_win()


@pytest.mark.parametrize("kind", [Board, Grid])
@pytest.mark.parametrize("size", [(0, 5), (5, 1001)])
def test_size_limits(kind, size):
    with pytest.raises(RulesError, match="from 1 to 1,000"):
        kind(*size)
