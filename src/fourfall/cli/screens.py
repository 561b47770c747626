"""Choose a front end that this machine can show, and give it the player's profile."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from fourfall._support.pygame_check import require_pygame_ce
from fourfall.cli.output import complain, is_terminal, note

if TYPE_CHECKING:
    from fourfall.screens.pages import PageMaker
    from fourfall.screens.profile import Profile

SIGNALLED = 128  # plus the signal's number, as shells report it

terminal_option = click.option("--terminal", is_flag=True, help="Full screen, in this terminal.")


FrontEnd = Callable[["Profile", Sequence["PageMaker"]], str | None]


def choose(terminal: bool = False) -> FrontEnd | None:
    """The window or, with no display or when asked for, the terminal. None if there is neither."""
    if not terminal and _has_display():
        from fourfall.window import app as window

        return window.show
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    if not terminal:
        note("There is no display, so this runs in the terminal.")
    from fourfall.terminal import app

    return app.show


def show(front_end: FrontEnd, *route: "PageMaker") -> str | None:
    """Go from the home page along a route. Returns the name of a command to run next, if any."""
    from fourfall.screens.home import HomePage

    with open_profile() as profile:
        return front_end(profile, [HomePage, *route])


def show_home(terminal: bool) -> str | None:
    """Returns the name of a command that is to run instead of the home screen, or after it."""
    front_end = choose(terminal)
    return show(front_end) if front_end else "demo"


def _has_display() -> bool:
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, hints)):
        return False  # without the wait for pygame
    try:
        require_pygame_ce()
    except ImportError as error:
        raise click.ClickException(str(error)) from None
    from fourfall.window import display

    return display.is_available()


@contextmanager
def open_profile() -> Iterator["Profile"]:
    """Being told to end, or losing the terminal, unwinds like any exit, so games are saved."""
    from fourfall.screens.profile import Profile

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
