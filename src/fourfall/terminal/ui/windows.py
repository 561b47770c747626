"""Mend how blessed waits for a key on Windows' classic console."""

import sys
import time
from importlib import import_module
from typing import Protocol

from blessed import Terminal

KEY_EVENT = 1


class _KeyEvent(Protocol):
    bKeyDown: int  # noqa: N815
    uChar: str  # noqa: N815


class _Events(Protocol):
    KeyEvent: _KeyEvent


class _Record(Protocol):
    EventType: int
    Event: _Events


class Console(Protocol):
    """The console's queue of input records."""

    def peek(self) -> _Record | None: ...
    def read(self) -> _Record | None: ...
    def wait(self, timeout: float | None) -> bool: ...


class WindowsTerminal(Terminal):
    """blessed takes any key press for text to read, so Shift alone would block it for good."""

    def kbhit(self, timeout: float | None = None) -> bool:
        console = open_console()
        deadline = None if timeout is None else time.perf_counter() + timeout
        while True:
            while record := console.peek():
                if _has_text(record):
                    return True
                console.read()
            left = None if deadline is None else max(deadline - time.perf_counter(), 0)
            if not console.wait(left):
                return False


def open_console() -> Console:
    console: Console = import_module("jinxed.win32").ConsoleInput(sys.stdin.fileno())
    return console


def _has_text(record: _Record) -> bool:
    key = record.Event.KeyEvent
    return record.EventType == KEY_EVENT and bool(key.bKeyDown) and key.uChar != "\0"
