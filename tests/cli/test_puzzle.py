"""`fourfall connect4 puzzle`."""

import json
from datetime import date

import pytest

from fourfall.cli import screens
from fourfall.connect4 import Position
from fourfall.connect4.coaching.puzzles import daily_puzzle
from fourfall.screens.pages import Host, Stage

DAY = "2026-03-14"
PUZZLE = daily_puzzle(date.fromisoformat(DAY))


def test_a_date_has_the_same_puzzle_on_every_machine(fourfall):
    printed = json.loads(fourfall("connect4", "puzzle", "--date", DAY, "--json").out)
    assert printed == {"position": "543453463534554", "solution": 5, "reason": "two_threats"}


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", "today", "14 March 2026"])
def test_every_date_has_a_puzzle(fourfall, day):
    printed = json.loads(fourfall("connect4", "puzzle", "--date", day, "--json").out)
    assert printed["solution"] in Position.parse(printed["position"]).legal_moves


@pytest.mark.parametrize("day", ["2026-02-30", "soon", ""])
def test_a_bad_date_is_refused(fourfall, day):
    finished = fourfall("connect4", "puzzle", "--date", day)
    assert (bool(finished.status), finished.out) == (True, "")
    assert finished.err.startswith("fourfall: ")


def test_with_no_front_end_it_prints_the_board(fourfall, monkeypatch):
    monkeypatch.setattr(screens, "choose", lambda terminal: None)
    out = fourfall("connect4", "puzzle", "--date", DAY).out
    assert PUZZLE.position.diagram() in out
    assert "only one move" in out


def test_with_a_front_end_it_opens_the_puzzle(fourfall, monkeypatch):
    shown = []

    def front_end(profile, route):
        shown.append(route[-1](Stage(profile, Host())).position)

    monkeypatch.setattr(screens, "choose", lambda terminal: front_end)
    fourfall("connect4", "puzzle", "--date", DAY)
    assert shown == [PUZZLE.position]
