import multiprocessing

import pygame
import pytest

from fourfall.connect4 import Player
from fourfall.window.ui import field


@pytest.fixture
def two_players(window):
    window.click("Connect Four", "Two players", "Play")
    return window


@pytest.fixture
def against_computer(window):
    window.click("Connect Four", "Play")
    return window


def test_a_double_click_plays_once(two_players):
    two_players.click("Board", "Board")
    two_players.wait(400)
    two_players.click("Board", across=0.1, down=0.05)
    assert two_players.screen.session.moves == [3, 0]


def test_a_full_column_says_so(two_players):
    two_players.keys(*"1111111")
    assert (len(two_players.screen.session.moves), two_players.app.message) == (
        6,
        "Column 1 is full",
    )


def test_three_moves_and_two_undos(two_players):
    two_players.keys("left", "return", "4", "5", "u", "u")
    session = two_players.screen.session
    assert (session.position.moves, session.position.turn) == ((2,), Player.SECOND)
    two_players.keys("y", "7")
    assert session.moves == [2, 3, 6]


def test_undo_while_the_computer_thinks_and_after_it_has_moved(against_computer):
    session = against_computer.screen.session
    against_computer.keys("4", "u")
    against_computer.wait(2000)
    assert (session.position.ply, session.takes_moves) == (0, True)
    against_computer.keys("3")
    against_computer.wait_until(lambda: session.position.ply == 2)
    against_computer.keys("u")
    assert session.position.ply == 0


def test_a_worker_that_dies_is_restarted(against_computer):
    against_computer.keys("4")
    against_computer.wait(50)
    for process in multiprocessing.active_children():
        process.kill()
    against_computer.wait_until(lambda: against_computer.screen.session.position.ply == 2)
    assert against_computer.screen.session.takes_moves


def test_a_hint_a_review_and_trying_again(two_players):
    session = two_players.screen.session
    two_players.keys("h")
    two_players.wait_until(lambda: session.hint is not None)
    assert session.hint == 3
    two_players.keys(*"1212121")
    two_players.click("Review")
    two_players.wait_until(lambda: session.job is None)
    two_players.click("Turning point", "Try again from here")
    assert (session.moves, session.takes_moves) == ([0, 1, 0, 1, 0], True)
    two_players.click("Back", "Past games", "Review")
    assert (len(two_players.screen.session.moves), two_players.screen.session.is_reviewing) == (
        7,
        True,
    )


def test_a_rematch_swaps_who_starts_and_keeps_the_score(two_players):
    two_players.keys(*"1212121", "n")
    session = two_players.screen.session
    assert (session.position.ply, session.is_swapped, session.wins) == (0, True, {Player.SECOND: 1})


def test_every_move_is_saved_and_offered_again(two_players):
    two_players.keys("4", "5", "u", "escape")
    two_players.click("Continue")
    assert (two_players.screen.session.moves, two_players.screen.session.cursor) == ([3, 4], 1)


def test_pasting_a_position(two_players, monkeypatch):
    for text in ("4453", "99"):
        monkeypatch.setattr(field, "pasted", lambda text=text: text)
        two_players.keys("v", mod=pygame.KMOD_CTRL)
    assert str(two_players.screen.session.position) == "4453"
    assert "no such column" in two_players.app.message
