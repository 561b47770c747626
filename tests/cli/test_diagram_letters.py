import pytest

O_STARTED = "......./......./......./......./..XX.../..OOO.."
IN_COLOURS = O_STARTED.replace("X", "B").replace("O", "R")


@pytest.mark.parametrize(("diagram", "mover"), [(O_STARTED, "X"), (IN_COLOURS, "B")])
def test_answers_use_the_diagrams_letters(fourfall, diagram, mover):
    solved = fourfall("connect4", "solve", diagram).out
    assert solved.startswith(f"{diagram}  {mover} to move: Lose in 1")
    lines = fourfall("connect4", "analyze", diagram).out.strip().splitlines()
    assert "/".join(line.replace(" ", "") for line in lines[2:8]) == lines[0] == diagram
    assert lines[-1].startswith(f"{mover} to move.")


def test_the_winner_is_named_by_the_diagrams_letter(fourfall):
    assert "O has won" in fourfall("connect4", "solve", "..../..../XXX./OOOO").out


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "--json"],
        ["analyze", "--json"],
        ["--console", "--position"],
        ["--grid", "--position"],
    ],
)
def test_other_output_says_when_letters_are_swapped(fourfall, arguments):
    assert "swapped: its O, who starts" in fourfall("connect4", *arguments, O_STARTED).err
    x_started = O_STARTED.translate(str.maketrans("XO", "OX"))
    assert "swapped" not in fourfall("connect4", *arguments, x_started).err


def test_a_file_names_the_line_whose_letters_are_swapped(fourfall):
    done = fourfall("connect4", "solve", "--file", "-", typed=f"4\n{O_STARTED}\n")
    assert done.status == 0
    assert done.err.startswith("line 2: the diagram's letters were swapped")
