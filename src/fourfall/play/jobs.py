"""What a job is, and the worker process's side of running it."""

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
from multiprocessing.connection import Connection
from typing import Protocol, TypeVar

NICENESS = 5  # drawing comes first

Answer_co = TypeVar("Answer_co", covariant=True)


class News(Enum):
    COMPILING = auto()
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Channel:
    """A running job's link to its task. `stop` is set when that is cancelled."""

    stop: threading.Event
    send: Callable[[News, object], None]


class Job(Protocol[Answer_co]):
    """A picklable value. Jobs of one `lane` take turns, and the lanes run side by side."""

    @property
    def lane(self) -> str: ...

    def run(self, channel: Channel) -> Answer_co: ...


def serve(pipe: Connection) -> None:
    """Take numbered jobs from the pipe. A number with no job cancels that one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    lanes = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1))
    stops: dict[int, threading.Event] = {}
    sending = threading.Lock()

    def send(number: int, news: News, answer: object) -> None:
        with sending, suppress(OSError):
            pipe.send((number, news, answer))

    def run(number: int, job: Job[object]) -> None:
        _run(job, Channel(stops[number], partial(send, number)))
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


def _run(job: Job[object], channel: Channel) -> None:
    if channel.stop.is_set():
        return
    try:
        channel.send(News.DONE, job.run(channel))
    except Exception as error:
        channel.send(News.FAILED, str(error) or type(error).__name__)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
