"""Choose a front end that this machine can show, and give it the player's profile."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from fourfall.cli.output import complain

if TYPE_CHECKING:
    from fourfall.play.connect4.session import Session
    from fourfall.play.profile import Profile
    from fourfall.play.tetris.session import Choice
    from fourfall.play.tetris.viewer import Viewer

SIGNALLED = 128  # plus the signal's number, as shells report it


class FrontEnd(Protocol):
    """The `launch` module of a full-screen front end."""

    def home(self, profile: "Profile") -> str | None: ...
    def connect4(self, profile: "Profile", session: "Session | None") -> None: ...
    def tetris(self, profile: "Profile", choice: "Choice", at_once: bool) -> None: ...
    def replay(self, profile: "Profile", viewer: "Viewer") -> None: ...


def choose(wanted: str | None = None) -> FrontEnd | None:
    from fourfall.window import display

    if display.is_available():
        from fourfall.window import launch

        return launch
    return None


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
