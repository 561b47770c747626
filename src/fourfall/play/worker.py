"""The one process that compiles and thinks, so that a front end never waits for either."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

from fourfall.play.jobs import Job, News, serve

MAX_RESTARTS = 3  # in a row, with no job finished in between

Answer = TypeVar("Answer")


class Task(Generic[Answer]):
    """The handle of a job. Until it `is_done`, its `answer` is the best that is known so far.

    A job that fails is done with no answer, and the worker says why.
    """

    def __init__(self, job: Job[Answer], cancel: Callable[[], None]) -> None:
        self.job, self.cancel = job, cancel
        self.answer: Answer | None = None
        self.is_done = self.is_compiling = False

    def hear(self, news: News, answer: Answer | None) -> None:
        self.is_compiling = news is News.COMPILING
        self.is_done = news in (News.DONE, News.FAILED)
        if news in (News.PROGRESS, News.DONE):
            self.answer = answer
        elif news is News.FAILED:
            self.answer = None


class Worker:
    """Call `poll` in each frame. If the process dies, it is restarted with the open jobs."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._process: BaseProcess | None = None
        self._tasks: dict[int, tuple[Job[object], Callable[..., None]]] = {}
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
        task = Task(job, lambda: self._cancel(number))
        self._tasks[number] = job, task.hear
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

    def _take(self, number: int, news: News, answer: object) -> None:
        if number not in self._tasks:
            return
        _, hear = self._tasks[number]
        hear(news, answer)
        if news in (News.DONE, News.FAILED):
            del self._tasks[number]
            self._restarts = 0
        if news is News.FAILED:
            self._complain(f"thinking failed: {answer}")

    def _restart(self) -> None:
        self.close()
        self._restarts += bool(self._tasks)
        gives_up = self._restarts > MAX_RESTARTS
        for number, (job, _) in list(self._tasks.items()):
            if gives_up:
                self._take(number, News.FAILED, "its process keeps stopping")
            else:
                self._send(number, job)
