"""Choose a front end that this machine can show, and give it the player's profile."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from fourfall.cli.output import complain

if TYPE_CHECKING:
    from fourfall.play.profile import Profile

SIGNALLED = 128  # plus the signal's number, as shells report it


def has_display() -> bool:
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
