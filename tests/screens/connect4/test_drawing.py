"""The pixels of the window, and the characters of the terminal."""

import pygame
import pytest

from fourfall.screens.palette import RED, TEXT, YELLOW, channels
from fourfall.terminal.ui.sheet import Sheet
from fourfall.window.connect4 import game as view

BOARD_ROOM = 43  # characters, to the left of the terminal's panels

pytestmark = pytest.mark.usefixtures("two_people")


def pixels_of(window, rect, colour, tolerance=35):
    canvas = window.app.canvas
    part = canvas.surface.subsurface(canvas.pixels(rect))
    return pygame.mask.from_threshold(part, channels(colour), [tolerance] * 3)


def disc_at(window, column, row):
    rect = window.widgets["Board"].frame.disc(column, row)
    shares = {
        c: pixels_of(window, rect, c).count() / window.app.canvas.pixels(rect).w ** 2
        for c in (RED, YELLOW)
    }
    return next((colour for colour, share in shares.items() if share > 0.2), None)


def test_the_window_draws_each_disc_in_its_place(window):
    window.click("Connect Four", "Play")
    window.keys(*"4457")
    found = {(c, r): disc for c in range(7) for r in range(6) if (disc := disc_at(window, c, r))}
    assert found == {(3, 0): RED, (3, 1): YELLOW, (4, 0): RED, (6, 0): YELLOW}


def test_the_next_disc_waits_until_the_falling_one_has_left_the_hand(window, profile):
    profile.change(reduced_motion=False)
    window.click("Connect Four", "Play")
    hand = window.widgets["Board"].frame.hover_row
    window.keys("4")
    assert disc_at(window, 3, hand) == RED
    window.wait(400)
    assert disc_at(window, 3, hand) == YELLOW


@pytest.mark.parametrize(("moves", "leader"), [("44551", RED), ("141575", YELLOW)])
def test_the_graph_has_red_above_and_yellow_below(window, monkeypatch, moves, leader):
    places, draw = [], view.draw_graph
    monkeypatch.setattr(view, "draw_graph", lambda *args: (places.append(args[1]), draw(*args)))
    window.click("Connect Four", "Play")
    window.keys(*moves, "a")
    window.wait_until(lambda: None not in window.page.commentary.graph())
    window.wait(50)
    red, yellow = (pixels_of(window, places[-1], colour) for colour in (RED, YELLOW))
    assert (red.count() > yellow.count()) == (leader == RED)
    assert red.centroid()[1] < yellow.centroid()[1] or not yellow.count()


def board_of(terminal):
    lines = terminal.lines
    top = next(y for y, line in enumerate(lines) if line[:BOARD_ROOM].split() == list("1234567"))
    return "/".join(
        filter(None, ("".join(line[:BOARD_ROOM].split()) for line in lines[top + 1 : -2]))
    )


def test_the_terminal_draws_each_disc_and_marks_the_last(terminal):
    terminal.click("Connect Four", "Play")
    terminal.keys(*"4457")
    assert board_of(terminal) == "·······/" * 4 + "···◆···/···◉◉·[◆]"


def test_the_terminal_in_colour_draws_discs_and_marks_the_last(terminal, monkeypatch):
    monkeypatch.setattr(
        terminal.app.device.painter, "blank_sheet", lambda: Sheet(80, 23, 1 << 24, True)
    )
    terminal.click("Connect Four", "Play")
    terminal.keys("1", "7")
    rows, numbers = terminal.app.frame().rows, next(s for s in terminal.lines if " 6 " in s)

    def column_of(colour):
        xs = [x for row in rows for x, cell in enumerate(row) if cell.paper == colour]
        return numbers[round(sum(xs) / len(xs)) - 1 :][:3].strip()

    assert [column_of(colour) for colour in (RED, YELLOW, TEXT)] == ["1", "7", "7"]


def test_the_terminal_can_set_the_hard_drop_guard(terminal, profile):
    before = profile.settings.hard_drop_guard
    terminal.click("Settings", "Handling", "Hard-drop guard")
    terminal.keys(*str(before + 1), "return")
    (line,) = (line for line in terminal.lines if "Hard-drop guard" in line)
    assert f"{before + 1} ms" in line
