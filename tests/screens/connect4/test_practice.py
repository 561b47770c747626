"""Win from the start, and the missed positions that come back."""

import random
from datetime import date, timedelta

from every_page import wait_for_player, win_the_exercise

from fourfall.connect4 import Player, Position
from fourfall.connect4.coaching.review import best_columns, history
from fourfall.connect4.solving.solver import default_solver
from fourfall.screens.connect4.learn import LearnPage
from fourfall.screens.connect4.practice import (
    MISSED,
    MissedPosition,
    WinFromStartPage,
    due_positions,
)

TODAY = date(2026, 3, 14)


def practise(screen, days_later=0):
    screen.stage.open(WinFromStartPage(screen.stage, TODAY + timedelta(days_later)))
    return screen.page


def drop(screen, column):
    screen.keys(column)
    wait_for_player(screen.stage)


def test_right_moves_beat_a_defence_that_holds_out_longest(terminal, profile):
    random.seed(1)
    page = practise(terminal)
    win_the_exercise(terminal.stage)
    assert page.position.outcome.winner is Player.FIRST
    assert "You needed no help" in page.note().text
    for before, column in zip(
        history(page.position)[3::2], page.position.moves[3::2], strict=False
    ):
        assert column in best_columns(default_solver().analyze(before))
    assert not profile.games.read(MISSED)


def test_the_defence_varies(terminal):
    random.seed(1)
    openings = set()
    for _ in range(6):
        page = practise(terminal)
        drop(terminal, "4")
        openings.add(page.position)
    assert len(openings) > 2


def test_the_coach_stops_a_move_that_lets_the_win_go(screen, profile):
    page = practise(screen)
    drop(screen, "3")
    assert page.note().heading == "That lets the win go"
    assert page.note().text.startswith("It lets Yellow")
    screen.keys("r")
    drop(screen, "4")
    assert page.position.ply == 2
    screen.stage.open(LearnPage(screen.stage))
    assert screen.page.practice()[0].detail == "1 position to try again"


def test_a_quick_loss_is_shown_as_ghosts(terminal, profile):
    profile.games.save(MISSED, "open two", MissedPosition("6364", TODAY))
    page = practise(terminal)
    drop(terminal, "7")
    assert [ghost.label for ghost in page.scene().ghosts.values()] == ["1", "2", "3"]


def test_a_missed_position_comes_back_until_it_is_right_three_times_running(terminal, profile):
    practise(terminal)
    drop(terminal, "1")
    for day, keys, days_away in ((0, "4", 1), (1, "2r4", 0), (1, "4", 1), (2, "4", 3)):
        page = practise(terminal, day)
        assert (page.note().heading, page.position) == ("Try this one again", Position())
        for key in keys:
            drop(terminal, key)
        due = TODAY + timedelta(day + days_away)
        assert due_positions(profile, due)
        assert not due_positions(profile, due - timedelta(1))
    page = practise(terminal, 5)
    drop(terminal, "4")
    assert page.note().heading == "You have it!"
    assert not profile.games.read(MISSED)
    terminal.keys("n")
    assert page.note().heading == "You go first"


def test_a_damaged_position_hides_no_other(profile):
    for index, moves in enumerate(("44", "1212121", "no moves")):
        profile.games.save(MISSED, str(index), {"moves": moves, "due": TODAY})
    assert [missed.moves for missed in due_positions(profile, TODAY)] == ["44"]
