"""The one handle for an answer that comes later, from the worker, the disk or another thread."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import Generic, TypeVar

Answer = TypeVar("Answer")


class Task(Generic[Answer]):
    """Until it `is_done`, its `answer` is the best that is known so far.

    A task that fails is done, with no answer and with an `error`.
    """

    def __init__(self, cancel: Callable[[], object] = lambda: None) -> None:
        self.cancel = cancel
        self.answer: Answer | None = None
        self.error: BaseException | None = None
        self.is_compiling = False
        self._done = Event()

    @classmethod
    def of(cls, future: Future[Answer]) -> "Task[Answer]":
        def finish(_: Future[Answer]) -> None:
            if not future.cancelled():
                error = future.exception()
                task.finish(None if error else future.result(), error)

        task = cls(future.cancel)
        future.add_done_callback(finish)
        return task

    @property
    def is_done(self) -> bool:
        return self._done.is_set()

    def finish(self, answer: Answer | None, error: BaseException | None = None) -> None:
        self.answer, self.error, self.is_compiling = answer, error, False
        self._done.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is done in that time. The worker's tasks move on only when it is polled."""
        return self._done.wait(seconds)

    def result(self) -> Answer:
        """Wait for a thread's answer, or raise its error."""
        self.wait()
        if self.error:
            raise self.error
        return self.answer  # type: ignore[return-value]  # It is None only if that is the answer.


class TaskSlot(Generic[Answer]):
    """Holds the one task that its owner is waiting for. A new task cancels the one before."""

    def __init__(self) -> None:
        self.task: Task[Answer] | None = None

    @property
    def is_waiting(self) -> bool:
        return self.task is not None and not self.task.is_done

    @property
    def answer(self) -> Answer | None:
        return self.task.answer if self.task else None

    def start(self, task: Task[Answer]) -> None:
        self.cancel()
        self.task = task

    def take(self) -> Task[Answer] | None:
        """The task, once it is done. The slot is then empty."""
        if not (task := self.task) or not task.is_done:
            return None
        self.task = None
        return task

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()
        self.task = None
