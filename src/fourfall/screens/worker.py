"""The one process that compiles and thinks, so that a front end never waits for either."""

import multiprocessing
import os
import signal
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from importlib import import_module
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

from fourfall._support.processes import enter_background
from fourfall._support.tasks import Task

NICENESS = 5  # drawing comes first

Answer_co = TypeVar("Answer_co", covariant=True)


class JobStatus(Enum):
    COMPILING = auto()
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(frozen=True)
class JobContext:
    """A running job's link to its task. `stop` is set when that is cancelled."""

    stop: threading.Event
    send: Callable[[JobStatus, object], None]


class Job(Protocol[Answer_co]):
    """A picklable value. Jobs of one `lane` take turns, and the lanes run side by side."""

    @property
    def lane(self) -> str: ...

    def run(self, context: JobContext) -> Answer_co: ...


def serve(pipe: Connection) -> None:
    """Take numbered jobs from the pipe. A number with no job cancels that one."""
    enter_background(NICENESS)
    lanes = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1))
    stops: dict[int, threading.Event] = {}
    sending = threading.Lock()

    def send(number: int, status: JobStatus, answer: object) -> None:
        with sending, suppress(OSError):
            pipe.send((number, status, answer))

    def run(number: int, job: Job[object]) -> None:
        _run(job, JobContext(stops[number], partial(send, number)))
        del stops[number]

    with suppress(EOFError, OSError):
        while True:
            number, job = pipe.recv()
            if job:
                import_module("numba")  # here, since two lanes that import it at once can deadlock
                stops[number] = threading.Event()
                lanes[job.lane].submit(run, number, job)
            elif stop := stops.get(number):
                stop.set()
    os._exit(0)  # without waiting for the lanes


def _run(job: Job[object], context: JobContext) -> None:
    if context.stop.is_set():
        return
    try:
        context.send(JobStatus.DONE, job.run(context))
    except Exception as error:
        context.send(JobStatus.FAILED, str(error) or type(error).__name__)


MAX_RESTARTS = 3  # in a row, with no job finished in between

Answer = TypeVar("Answer")


class Worker:
    """Call `poll` in each frame. If the process dies, it is restarted with the open jobs."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._process: BaseProcess | None = None
        self._tasks: dict[int, tuple[Job[object], Task[Any]]] = {}
        self._numbers, self._restarts = count(), 0

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def start(self) -> None:
        """It starts by itself when needed. Starting it sooner keeps that out of an animation."""
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs,), daemon=True)
            # Ctrl-C is the front end's to handle. The child inherits this from its first moment.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                process.start()
                self._process = process
            except OSError:  # The system has refused. The next poll tries again.
                self._pipe.close()
            finally:
                signal.signal(signal.SIGINT, handler)
            theirs.close()

    def submit(self, job: Job[Answer]) -> Task[Answer]:
        number = next(self._numbers)
        task = Task[Answer](lambda: self._cancel(number))
        self._tasks[number] = job, task
        self._send(number, job)
        return task

    def poll(self) -> bool:
        """Bring every task up to date. Returns whether there was any news."""
        if not self._tasks:
            return False
        has_news = False
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                self._take(*self._pipe.recv())
                has_news = True
            # On Windows the pipe stays open if the process dies before it has taken its end.
            if self._process and self._process.is_alive():
                return has_news
        self._restart()
        return True

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = None

    def _send(self, number: int, job: Job[object] | None) -> None:
        self.start()
        with suppress(OSError):  # the next poll finds that it has died
            self._pipe.send((number, job))

    def _cancel(self, number: int) -> None:
        if self._tasks.pop(number, None) and self._process:
            self._send(number, None)

    def _take(self, number: int, status: JobStatus, answer: object) -> None:
        if number not in self._tasks:
            return
        _, task = self._tasks[number]
        task.is_compiling = status is JobStatus.COMPILING
        if status is JobStatus.PROGRESS:
            task.answer = answer
        elif status is JobStatus.DONE:
            task.finish(answer)
        elif status is JobStatus.FAILED:
            task.finish(None, RuntimeError(answer))
            self._complain(f"thinking failed: {answer}")
        if task.is_done:
            del self._tasks[number]
            self._restarts = 0

    def _restart(self) -> None:
        self.close()
        self._restarts += bool(self._tasks)
        gives_up = self._restarts > MAX_RESTARTS
        for number, (job, _) in list(self._tasks.items()):
            if gives_up:
                self._take(number, JobStatus.FAILED, "its process keeps stopping")
            else:
                self._send(number, job)
