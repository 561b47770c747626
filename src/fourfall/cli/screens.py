"""Choose a front end that this machine can show, and give it the player's profile."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

import click

from fourfall.cli.output import complain, is_terminal, note

if TYPE_CHECKING:
    from fourfall.play.connect4.session import Session
    from fourfall.play.profile import Profile
    from fourfall.play.tetris.session import Choice
    from fourfall.play.tetris.viewer import Viewer

SIGNALLED = 128  # plus the signal's number, as shells report it

terminal_option = click.option("--terminal", is_flag=True, help="Full screen, in this terminal.")


class FrontEnd(Protocol):
    """The `launch` module of a full-screen front end."""

    def home(self, profile: "Profile") -> str | None: ...
    def connect4(self, profile: "Profile", session: "Session | None") -> None: ...
    def tetris(self, profile: "Profile", choice: "Choice", at_once: bool) -> None: ...
    def replay(self, profile: "Profile", viewer: "Viewer") -> None: ...


def choose(terminal: bool = False) -> FrontEnd | None:
    """The window or, with no display or when asked for, the terminal. None if there is neither."""
    if not terminal and _has_display():
        from fourfall.window import launch as window

        return window
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    if not terminal:
        note("There is no display, so this runs in the terminal.")
    from fourfall.terminal import launch

    return launch


def show_home(terminal: bool) -> str | None:
    """Returns the name of a command that is to run instead of the home screen, or after it."""
    if not (launch := choose(terminal)):
        return "demo"
    with open_profile() as profile:
        return launch.home(profile)


def _has_display() -> bool:
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, hints)):
        return False  # without the wait for pygame
    from fourfall.window import display

    return display.is_available()


@contextmanager
def open_profile() -> Iterator["Profile"]:
    """Being told to end, or losing the terminal, unwinds like any exit, so games are saved."""
    from fourfall.play.profile import Profile

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, _leave) for number in numbers}
    profile = Profile()
    try:
        with profile:
            yield profile
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for notice in profile.notices:  # those that no screen had time to show
            complain(notice)


def _leave(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the saving short
    raise SystemExit(SIGNALLED + number)
