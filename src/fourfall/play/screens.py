"""What both full-screen front ends do with their screens: stack them, and show messages."""

import time
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from fourfall.play.profile import Profile

MESSAGE_MS, MESSAGE_MS_PER_LETTER = 1_800, 45


class Stackable(Protocol):
    is_overlay: bool

    @property
    def is_moving(self) -> bool: ...
    def update(self, milliseconds: int) -> None: ...
    def shown(self) -> None: ...
    def closing(self) -> None: ...


Screen = TypeVar("Screen", bound=Stackable)


def now_ms() -> int:
    """Not the monotonic clock, which on Windows moves in steps of 16 ms."""
    return time.perf_counter_ns() // 1_000_000


class Stack(Generic[Screen]):
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.screens: list[Screen] = []
        self.is_stale = True
        self.message, self._message_ms = "", 0

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def visible(self) -> list[Screen]:
        """The top screen and, if that is an overlay, first the one that it lies on."""
        beneath = [screen for screen in self.screens if not screen.is_overlay][-1]
        return [beneath] if beneath is self.screen else [beneath, self.screen]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.shown()
        self.redraw()

    def close(self, screen: Screen) -> None:
        """Close a screen, and all that lie over it."""
        while screen in self.screens:
            self.screens.pop().closing()
        if self.screens:
            self.screen.shown()
        self.redraw()

    def close_all(self) -> None:
        if self.screens:
            self.close(self.screens[0])

    def redraw(self) -> None:
        self.is_stale = True

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that bad data or the disk may refuse, and say why if it does."""
        try:
            action()
        except (ValueError, OSError) as error:
            self.toast(str(error))

    def toast(self, message: str) -> None:
        self.message = message[:1].upper() + message[1:]
        self._message_ms = MESSAGE_MS + MESSAGE_MS_PER_LETTER * len(message)
        self.redraw()

    def pass_time(self, milliseconds: int) -> None:
        self.is_stale |= self.screen.is_moving
        self.screen.update(milliseconds)
        self._message_ms -= milliseconds
        if self._message_ms <= 0 and self.profile.notices:
            self.toast(self.profile.notices.popleft())
        elif self._message_ms <= 0 and self.message:
            self.toast("")
