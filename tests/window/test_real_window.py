"""The real program on a virtual screen, with real key and mouse events."""

import subprocess
import time
from contextlib import contextmanager

import pytest
from support import COMMAND
from x_display import eventually, focus_window, needs_x, virtual_screen, xdotool

from fourfall.connect4 import Player
from fourfall.screens.connect4 import saved
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import records

pytestmark = needs_x


@pytest.fixture
def display(monkeypatch):
    with virtual_screen(monkeypatch):
        yield


@contextmanager
def running(*arguments):
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE) as game:
        try:
            yield focus_window()
        finally:
            game.terminate()
        assert b"fourfall:" not in game.stderr.read()


def test_tetris_with_real_keys(display, profile):
    def slide_drop_and_look():
        xdotool("keydown", "Left", "sleep", 1.8, "key", "space", "keyup", "Left")
        xdotool("key", "space", "space", "space", "p", "p")
        time.sleep(0.3)
        return records.unfinished(profile)  # a pause saves the game

    with Profile() as before:
        before.change(arr=0)  # however late the game starts, the slide is whole
    with running("tetris", "--mode", "sprint", "--seed", "1"):
        record = eventually(slide_drop_and_look)[0]
    assert records.replay_of(profile, record).play().stack[-1].startswith("IIII")


def test_a_whole_game_of_connect4_with_real_clicks(display, profile):
    def click_on():
        for x in (340, 520):  # two columns in turn, until a player has four in one
            xdotool("mousemove", "--window", window, x, 400, "click", 1, "sleep", 0.45)
        return saved.finished(profile)

    with running("connect4", "--first", "human", "--second", "human") as window:
        (game,) = eventually(click_on)
    assert (len(set(game.moves)), game.winner is not None) == (2, True)


def test_lose_a_game_review_it_and_try_a_variation(display, profile):
    def play_on():
        xdotool("key", "--delay", 150, *"1726")  # keys are ignored while the computer thinks
        return saved.finished(profile)

    with running("connect4", "--first", "human", "--second", "casual", "--seed", "1") as window:
        (game,) = eventually(play_on)
        xdotool("key", "r", *["Left"] * len(game.moves))
        xdotool("sleep", 1.5, "mousemove", "--window", window, 430, 400, "click", 1)
        (analysis,) = eventually(lambda: saved.analyses(profile))
    assert game.winner is Player.SECOND
    assert (analysis.moves, analysis.variations) == (game.moves, ((3,),))
