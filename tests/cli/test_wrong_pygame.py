"""`pygame` in the place of `pygame-ce`."""

import sys
from types import ModuleType

import gymnasium
import pytest


@pytest.fixture(autouse=True)
def plain_pygame(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", ModuleType("pygame"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def test_the_window_names_the_cause_and_the_repair(fourfall):
    done = fourfall("tetris")
    assert (done.status, "installed over pygame-ce" in done.err) == (1, True)
    assert "pip uninstall -y pygame pygame-ce" in done.err


def test_an_environment_that_draws_does_too():
    env = gymnasium.make("fourfall.envs:ConnectFour-v0", render_mode="rgb_array").unwrapped
    with pytest.raises(ImportError, match="pip install pygame-ce"):
        env.render()
