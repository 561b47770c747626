"""Runs another program, which is spoken to in lines. No call here waits for ever."""

import json
import os
import queue
import shlex
import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, Self

from fourfall._support.checks import quoted
from fourfall._support.interpreter import python_command

LONGEST_LINE = 1_000_000
KEPT_ERROR_BYTES = 10_000
UNREAD_LINES = 16  # a program that floods its output has to wait
QUIT_SECONDS = 0.15  # to leave by itself, before it is ended
EXIT_SECONDS = 5  # for the supervisor to end it
WAKE_SECONDS = 0.1  # On some systems, Ctrl-C cannot end a wait.


class ForfeitError(ValueError):
    """A program cannot go on. The message says what it did, as in "exited with status 3"."""


class ProcessLimits(NamedTuple):
    """For a whole run, with all that it starts. Both output streams count as output."""

    seconds: float | None = None
    memory_mb: int | None = None
    output_bytes: int | None = None


NO_LIMITS = ProcessLimits()


class Clock:
    """Each move has `seconds`. Any more comes out of a bank, which has to last for the game."""

    def __init__(self, seconds: float, bank: float = 0) -> None:
        self.seconds, self.bank = seconds, bank
        self.reset()

    def reset(self) -> None:
        self.bank_left, self._started = self.bank, time.monotonic()

    def start(self, already_spent: float = 0) -> None:
        self._started = time.monotonic() - already_spent

    def stop(self) -> None:
        self.bank_left = max(min(self.bank_left, self.left), 0)

    @property
    def left(self) -> float:
        """For the move that has been started."""
        return self._started + self.seconds + self.bank_left - time.monotonic()

    def forfeit(self) -> ForfeitError:
        bank = f", and used up its bank of {self.bank:g} s" if self.bank else ""
        return ForfeitError(f"took more than {self.seconds:g} s{bank}")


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


class Process:
    """Neither the program nor anything that it starts outlives `close`, or this process.

    What it writes to standard error is passed on unless it `is_quiet`, and the end of that is
    kept in `errors`. Once `receive` has met its exit, `status` holds the exit status.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        folder: Path | None = None,
        limits: ProcessLimits = NO_LIMITS,
        is_quiet: bool = False,
    ) -> None:
        from fourfall.arena.supervisor import SupervisorSettings

        self.status: int | None = None
        self.errors = b""
        self._limits, self._is_quiet = limits, is_quiet
        self._marker, self._cause, self._is_closed = os.urandom(16).hex(), "", False
        self._printed = self._complained = 0
        place = None if folder is None else str(folder)
        orders = SupervisorSettings(
            os.getpid(), self._marker, list(command), place, limits.seconds, limits.memory_mb
        )
        # Out of the terminal's reach, so that the supervisor is still there when that closes.
        self._supervisor = subprocess.Popen(
            python_command(SupervisorSettings.__module__, json.dumps(orders)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._incoming: queue.Queue[bytes] = queue.Queue(UNREAD_LINES)
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        start = partial(threading.Thread, daemon=True)
        self._error_reader = start(target=self._read_errors, args=[self._supervisor.stderr])
        self._error_reader.start()
        start(target=self._read, args=[self._supervisor.stdout]).start()
        start(target=self._write, args=[self._supervisor.stdin]).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def send(self, lines: bytes) -> None:
        self._outgoing.put(lines)

    def close_input(self) -> None:
        self._outgoing.put(None)

    def receive(self, clock: Clock) -> bytes:
        """The next line. A `ForfeitError` says why there is none before the clock runs out."""
        while not self._cause:
            if (left := clock.left) < 0:
                raise clock.forfeit()
            with suppress(queue.Empty):
                if line := self._checked(self._incoming.get(timeout=min(left, WAKE_SECONDS))):
                    return line
        raise ForfeitError(self._cause)

    def kill(self) -> None:
        """Any thread may call this. A `receive` that is waiting then fails."""
        self._supervisor.terminate()

    def close(self) -> None:
        self._is_closed = True
        self.close_input()
        try:
            self._wait(QUIT_SECONDS)
        finally:
            self.kill()
            self._wait(EXIT_SECONDS)
        self._error_reader.join(QUIT_SECONDS)

    def _wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._supervisor.wait(seconds)

    def _checked(self, line: bytes) -> bytes:
        """The program's own part of a line. If that was its last, the cause is noted."""
        printed, marker, ending = line.partition(self._marker.encode())
        if marker or not line:
            self._error_reader.join(QUIT_SECONDS)
            cause, self.status = json.loads(ending) if marker else ("was stopped", None)
            self._cause = self._cause or cause
        elif len(line) > LONGEST_LINE:
            self._stop(f"sent a line that is longer than {LONGEST_LINE:,} bytes")
            return b""
        return printed

    def _stop(self, cause: str) -> None:
        self._cause = self._cause or cause
        self.kill()

    def _check_output(self) -> None:
        most = self._limits.output_bytes
        if most is not None and self._printed + self._complained > most:
            self._stop(f"printed more than {most:,} bytes")

    def _read(self, pipe: IO[bytes]) -> None:
        most = self._limits.output_bytes
        # A flood with no line break must meet the limit on output too.
        longest = LONGEST_LINE if most is None else min(LONGEST_LINE, most + KEPT_ERROR_BYTES)
        with pipe:
            while True:
                line = pipe.readline(longest + 1)
                self._printed += len(line.partition(self._marker.encode())[0])
                self._check_output()
                while not self._is_closed:
                    with suppress(queue.Full):
                        self._incoming.put(line, timeout=WAKE_SECONDS)
                        break
                if not line:
                    return

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), KEPT_ERROR_BYTES):
                self.errors = (self.errors + chunk)[-KEPT_ERROR_BYTES:]
                self._complained += len(chunk)
                self._check_output()
                if not self._is_quiet:
                    with suppress(OSError):
                        os.write(2, chunk)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # the reader finds out that it has gone
            while (lines := self._outgoing.get()) is not None:
                pipe.write(lines)
                pipe.flush()
