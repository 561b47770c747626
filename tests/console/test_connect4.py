import pytest
from support import shared

SAMPLE_INPUT = "6 6\n3\n4\n2\n4\n1\n2\n0\n"
DRAWN_4X4 = "0\n1\n0\n1\n1\n0\n1\n0\n2\n3\n2\n3\n3\n2\n3\n2\n"


def lines(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def test_the_sample_run(fourfall):
    assignment = shared("../spec/assignments/board-and-date.txt").read_text("utf-8")
    start = assignment.index("Welcome to Connect Four!")
    sample = assignment[start : assignment.index("Submission", start)]
    assert lines(fourfall("connect4", "--console", typed=SAMPLE_INPUT).out) == lines(sample)


@pytest.mark.parametrize(
    "size", ["4 5\n", "4,5\n", "4x5\n", "4 X 5\n", "4\n5\n", "3 5\nfour\n\n4 16\n4 5 6\n4 5\n"]
)
def test_a_win_at_the_board(fourfall, size):
    done = fourfall("connect4", "--console", typed=size + "0\n1\n0\n1\n0\n1\n4\n1\n")
    assert done.status == 0
    assert lines(done.out)[-7:-5] == ["O wins -- Congratulations!", "| |O| | | |"]


def test_a_win_at_the_grid(fourfall):
    done = fourfall("connect4", "--grid", typed="green\nred\n0\n0\n1\n1\n2\n2\n3\n")
    assert "'green' is not one of the colours" in done.out
    assert "Red wins" in done.out
    assert lines(done.out)[-3:] == ["B B B * * * *", "R R R R * * *", "0 1 2 3 4 5 6"]


@pytest.mark.parametrize(("flag", "first_answer"), [("--console", ""), ("--grid", "b\n")])
def test_a_draw(fourfall, flag, first_answer):
    done = fourfall("connect4", flag, "--rows", 4, "--columns", 4, typed=first_answer + DRAWN_4X4)
    assert (done.status, "it's a draw" in done.out, "rows and" in done.out) == (0, True, False)


def test_bad_moves_get_a_reason_and_the_same_prompt(fourfall):
    done = fourfall("connect4", "--console", "--position", "111111", typed="0\nx\n7\n-1\n")
    assert lines(done.out)[-9:] == [
        "X's choice: 0",
        "Column 0 is full.",
        "X's choice: x",
        "'x' is not a whole number; please enter a column number.",
        "X's choice: 7",
        "Column must be a whole number from 0 to 6, not 7.",
        "X's choice: -1",
        "Column must be a whole number from 0 to 6, not -1.",
        "X's choice:",
    ]
    assert (done.status, "the input ended" in done.err) == (1, True)
