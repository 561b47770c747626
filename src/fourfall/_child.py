"""Another program, spoken to in lines. Whatever it does, no call here waits for ever."""

import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from fourfall._checks import quoted

LONGEST_LINE = 1_000_000
QUIT_SECONDS = 0.15  # to leave by itself, before it is ended
EXIT_SECONDS = 2  # from the end of its output to its exit
UNREAD_LINES = 16  # a program that floods its output has to wait


def words_of(command: str) -> list[str]:
    """No shell is involved. On Windows, a backslash is part of a path."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError:
        raise ValueError(f"the command {quoted(command)} has a quote that is not closed") from None
    if not words:
        raise ValueError("a bot's command cannot be empty")
    return words


def runnable(command: str) -> list[str]:
    """Its words, starting with the full path of its program."""
    program, *arguments = words_of(command)
    if not (path := shutil.which(program)):
        raise ValueError(f"{quoted(program)} is not a program that can be run")
    return [path, *arguments]


class Child:
    def __init__(self, words: Sequence[str], *, is_quiet: bool = False) -> None:
        """What a quiet one writes to standard error is dropped."""
        self._process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet else None,
            start_new_session=True,
        )
        self._incoming: queue.Queue[bytes] = queue.Queue(UNREAD_LINES)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._is_closed = False
        for work, pipe in ((self._read, self._process.stdout), (self._write, self._process.stdin)):
            threading.Thread(target=work, args=[pipe], daemon=True).start()

    def send(self, lines: bytes) -> None:
        self._outgoing.put(lines)

    def receive(self, seconds: float) -> bytes | None:
        """A line; None if there is none in time; or an empty one if its output has ended."""
        try:
            return self._incoming.get(timeout=max(seconds, 0))
        except queue.Empty:
            return None

    def exit_status(self, seconds: float = EXIT_SECONDS) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def close(self) -> None:
        """End it, and whatever it has started."""
        self._is_closed = True
        self._outgoing.put(b"")
        try:
            self.exit_status(QUIT_SECONDS)
        finally:
            self.kill()
            self._process.wait()
        with suppress(queue.Empty):  # make room, so that the reader can finish
            self._incoming.get_nowait()

    def kill(self) -> None:
        """At once, with whatever it has started. Any thread may call this."""
        if sys.platform == "win32":
            if self._process.poll() is None:
                ending = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                with suppress(OSError):
                    subprocess.run(ending, capture_output=True, check=False)
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._is_closed:
                self._incoming.put(line := pipe.readline(LONGEST_LINE + 1))
                if not line:
                    return

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # the reader finds out that it has gone
            while lines := self._outgoing.get():
                pipe.write(lines)
                pipe.flush()
