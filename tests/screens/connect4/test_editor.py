"""The position editor, in both front ends."""

import pytest

from fourfall.screens.connect4 import saved
from fourfall.screens.inputs import CLICK, Input
from fourfall.screens.palette import Colour


def open_editor(screen, moves=""):
    screen.click("Connect Four", "Analysis board")
    screen.keys(*moves, "e")
    return screen


def bottom_rows(screen):
    return screen.page.position.diagram().replace(" ", "").split()[-2:]


def test_a_position_set_by_keys_comes_back_and_is_saved(screen, profile):
    open_editor(screen).keys("return", "up", "return", "return", "left", "down", "r")
    assert "Yellow to move" in screen.words
    screen.keys("d")
    assert (screen.page.subtitle, bottom_rows(screen)) == ("Analysis board", ["...O...", "..XX..."])
    assert saved.analyses(profile)[0].start == screen.page.position


def test_done_is_refused_until_the_fault_is_mended(screen):
    open_editor(screen).keys("up", "r", "d")
    assert "A disc is floating above an empty cell" in screen.words
    assert screen.page.subtitle == "Edit the position"
    screen.keys("x", "down", "y", "d")
    assert list(screen.page.discs()) == [(Colour.YELLOW, 3, 0)]
    assert screen.page.scene().mover is Colour.RED


def test_with_equal_counts_the_turn_can_be_swapped(screen):
    open_editor(screen, "12")
    assert "Red to move" in screen.words
    screen.keys("s")
    assert "Yellow to move" in screen.words
    screen.keys("d", "7")
    assert set(screen.page.discs()) >= {(Colour.RED, 0, 0), (Colour.YELLOW, 1, 0)}
    assert screen.page.scene().mover is Colour.RED


def test_the_discs_can_show_that_yellow_started(screen):
    open_editor(screen).keys("y", "up", "r", "s")
    assert "Yellow to move" in screen.words
    assert "no choice" in screen.text


@pytest.mark.parametrize("keys", [("c", "escape"), ("d",)])
def test_leaving_or_changing_nothing_keeps_the_moves(screen, keys):
    open_editor(screen, "445").keys(*keys)
    assert screen.page.cursor.moves == (3, 3, 4)


def test_clicks_and_the_gamepad_in_the_window(window):
    open_editor(window, "445").click("Clear")
    for _ in range(2):
        window.click("Board", across=0.05, down=0.95)
    window.pad("DPAD_UP", "A", "X")
    assert set(window.page.discs()) == {(Colour.YELLOW, 0, 0), (Colour.RED, 0, 1)}
    assert window.showing == "AnalysisPage"


def test_a_click_in_the_terminal_sets_that_cell_and_a_fault_gets_a_cross(terminal):
    open_editor(terminal)
    top = next(y for y, line in enumerate(terminal.lines) if "·" in line)
    terminal.app.step(0, [Input(CLICK, cell=(terminal.lines[top].index("·"), top))])
    assert terminal.page.discs() == [(Colour.RED, 0, 5)]
    assert "◉✗" in terminal.lines[top]
