"""Each assignment's file, copied alone to an empty folder and run on a bare Python."""

import ast
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from support import ROOT
from x_display import eventually, focus_window, needs_x, virtual_screen, xdotool

CLASSIC = ROOT / "src" / "fourfall" / "classic"
DATE_RUN = "10 28 1929 1 2 3 5 11 1 2004 6 0 7 4 2076 6 5 11 1 2004 4 11 1 2004 9".replace(
    " ", "\n"
)
needs_tk = pytest.mark.skipif(not find_spec("_tkinter"), reason="needs tkinter")


@pytest.fixture
def alone(tmp_path):
    def run(name, typed="", *arguments):
        shutil.copyfile(CLASSIC / name, tmp_path / name)
        command = [sys.executable, "-I", "-S", name, *arguments]
        return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tmp_path)

    return run


@pytest.mark.parametrize(
    ("name", "command", "typed"),
    [
        ("board.py", "connect4 --console", "6 6\n3\n4\n2\n4\n1\n2\n0\n"),
        ("board.py", "connect4 --console", "4\n4\n" + "\n".join("0101101023233232")),
        ("grid.py", "connect4 --grid", "red\n0\n0\n1\n1\n2\n2\n3\n"),
        ("date.py", "date", DATE_RUN),
    ],
    ids=["board", "a draw", "grid", "date"],
)
def test_it_prints_what_the_command_does(alone, fourfall, name, command, typed):
    """The tests of the commands hold those against the assignments' sample runs."""
    done = alone(name, typed)
    assert (done.returncode, done.stdout) == (0, fourfall(*command.split(), typed=typed).out)


@pytest.mark.parametrize(
    ("name", "typed", "reasons"),
    [
        ("board.py", "3 4\n4 16\n4 4\n-1\n4\nx\n", {"Please enter two": 2, "that has room": 3}),
        ("grid.py", "g\nb\n7\n" + "0\n" * 7, {"B or R": 1, "of a column": 1, "is full": 1}),
        ("date.py", "2\n29\n1900\n12\n31\n9999\n7\n2\n", {"no such date": 1, "last day": 1}),
    ],
)
def test_bad_input_gets_a_reason_and_its_end_no_traceback(alone, name, typed, reasons):
    done = alone(name, typed)
    assert {reason: done.stdout.count(reason) for reason in reasons} == reasons
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)


@pytest.mark.parametrize("name", ["board.py", "grid.py", "date.py", "tetris.py"])
def test_no_function_has_a_magic_number(name):
    tree = ast.parse((CLASSIC / name).read_text("utf-8"))
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    constants = [n.value for f in functions for n in ast.walk(f) if isinstance(n, ast.Constant)]
    assert {each for each in constants if isinstance(each, int | float)} <= {0, 1, 2}


@needs_tk
def test_tetris_passes_its_own_tests_with_no_window(alone):
    assert alone("tetris.py", "", "--test").stdout == "All tests passed.\n"


@needs_tk
@pytest.mark.parametrize("kind", "IOTSZJL")
def test_four_turns_bring_a_piece_back_and_it_stops_at_each_edge(kind):
    from fourfall.classic.tetris import game_with

    game = game_with(["......"] * 6, kind, 1, 1)
    start = game.piece.cells()
    for _ in range(4):
        game.do_turn()
    assert game.piece.cells() == start
    for move, edge, column in ((game.do_left, min, 0), (game.do_right, max, 5)):
        for _ in range(7):
            move()
        assert edge(column for _, column in game.piece.cells()) == column
    game.do_drop()
    assert (str(game.well).count(kind), kind in game.well[-1]) == (4, True)


@needs_tk
@needs_x
def test_tetris_with_real_keys(monkeypatch):
    import tkinter

    from fourfall.classic import tetris

    def press(*keys, until):
        xdotool("key", *keys)
        eventually(lambda: root.update() or until())

    with virtual_screen(monkeypatch):
        root = tkinter.Tk(className="classic")
        window = tetris.TetrisWindow(root)
        window.game.piece = tetris.Piece("T", tetris.SHAPES["T"], 0, 3)
        root.update()
        focus_window("classic")
        press("Left", "Left", "Right", "Up", "space", until=lambda: "T" in window.game.well[-1])
        assert ["".join(row[2:5]) for row in window.game.well[-3:]] == [".T.", ".TT", ".T."]
        press(*["space"] * 25, until=lambda: window.game.is_over)
        press("r", "p", until=lambda: window.is_paused and not window.game.is_over)
        root.destroy()


@needs_tk
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_command_names_a_missing_display(fourfall):
    assert "needs a display" in fourfall("tetris", "--classic").err
