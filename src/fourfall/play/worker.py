"""The one process that compiles and thinks, so that a front end never waits for either."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple, Protocol

from fourfall.connect4.budget import Stop

MAX_RESTARTS = 3  # in a row, with no job finished in between
NICENESS = 5  # drawing comes first

Report = Callable[[object], None]


class Job(Protocol):
    """A picklable value. Jobs that are equal are the same work."""

    def run(self, stop: Stop, report: Report) -> object: ...


class Answer(NamedTuple):
    job: Job
    value: object
    is_final: bool


class WorkerError(ValueError):
    pass


class Worker:
    """Say in each frame which job is wanted. Any other is cancelled at once."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._running: Job | None = None
        self._cancelled = False
        self._restarts = 0

    def start(self) -> None:
        """It starts by itself when needed. Starting it sooner keeps that out of an animation."""
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
            # Ctrl-C is the front end's to handle. The child inherits this from its first moment.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                self._process.start()
            finally:
                signal.signal(signal.SIGINT, handler)
            theirs.close()

    def poll(self, wanted: Job | None) -> list[Answer]:
        """What has come in for `wanted`. Raises WorkerError if it cannot be done."""
        try:
            answers = self._receive(wanted)
            if self._running is None and wanted and not any(a.is_final for a in answers):
                self.start()
                self._running, self._cancelled = wanted, False
                self._pipe.send(wanted)
            elif self._running and self._running != wanted and not self._cancelled:
                self._cancelled = True
                self._pipe.send(None)
        except (EOFError, OSError):
            self.close()
            self._restarts += 1
            if self._restarts > MAX_RESTARTS:
                self._restarts = 0
                raise WorkerError("the thinking process keeps stopping") from None
            return []
        return answers

    def cancel(self) -> None:
        with suppress(WorkerError):
            self.poll(None)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = self._running = None

    def _receive(self, wanted: Job | None) -> list[Answer]:
        answers = []
        # On Windows the pipe does not close if the process dies before it has taken its end.
        if self._process and not self._process.is_alive() and not self._pipe.poll():
            raise EOFError
        while (job := self._running) and self._pipe.poll():
            value, is_final = self._pipe.recv()
            if is_final:
                self._running, self._restarts = None, 0
            if job == wanted and not self._cancelled:
                if isinstance(value, WorkerError):
                    raise value
                answers.append(Answer(job, value, is_final))
        return answers


class _NextMessage:
    """Whatever the front end sends ends the job in hand."""

    def __init__(self, pipe: Connection) -> None:
        self.is_set = pipe.poll


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            if job := pipe.recv():
                pipe.send((_outcome(job, pipe), True))


def _outcome(job: Job, pipe: Connection) -> object:
    try:
        return job.run(_NextMessage(pipe), lambda value: pipe.send((value, False)))
    except Exception as error:
        return WorkerError(f"thinking failed: {str(error) or type(error).__name__}")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
