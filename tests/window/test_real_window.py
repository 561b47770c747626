"""The real program on a virtual screen, with real key and mouse events."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from support import COMMAND

from fourfall.play.connect4 import saved
from fourfall.play.profile import Profile
from fourfall.play.tetris import records

PATIENCE = 40

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs xvfb and xdotool"
)


@pytest.fixture
def display(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout


@contextmanager
def running(*arguments):
    environment = os.environ | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
    with subprocess.Popen([*COMMAND, *arguments], env=environment, stderr=subprocess.PIPE) as game:
        try:
            window = eventually(lambda: xdotool("search", "--onlyvisible", "--class", "fourfall"))
            xdotool("windowfocus", "--sync", window.strip())
            yield window.strip()
        finally:
            game.terminate()
        assert b"fourfall:" not in game.stderr.read()


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def test_tetris_with_real_keys(display, profile):
    def slide_drop_and_look():
        xdotool("keydown", "Left", "sleep", 1.8, "key", "space", "keyup", "Left", "key", "p", "p")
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
