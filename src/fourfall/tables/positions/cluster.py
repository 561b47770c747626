"""A Dask cluster as a standard `Executor`. Its workers need fourfall installed."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

CONNECT_SECONDS, CLOSE_SECONDS = 10, 1
WATCH_SECONDS = 0.5
SILENT_SECONDS = 30  # a scheduler that gives no answer for this long counts as lost


class _WatchedExecutor(Executor):
    """Dask's own futures may never end once the scheduler is lost. These fail with one reason."""

    def __init__(self, remote: Executor, address: str) -> None:
        self._remote = remote
        self._loss = ConnectionError(f"the scheduler at {address} has stopped or cannot be reached")
        self._is_lost = False
        self._failers: dict[object, Callable[[BaseException], None]] = {}

    def submit(
        self, fn: Callable[Arguments, Answer], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Answer]:
        future: Future[Answer] = Future()
        self._failers[future] = future.set_exception
        future.add_done_callback(self._failers.pop)
        try:
            self._remote.submit(fn, *args, **kwargs).add_done_callback(partial(self._end, future))
        except Exception:  # Dask has no class of its own for a closed client in every version
            self._is_lost = True
        if self._is_lost:
            self._fail_all()
        return future

    def watch(
        self, count_workers: Callable[[], int], on_idle: Callable[[], None], done: threading.Event
    ) -> None:
        had_workers = True
        while not done.is_set():
            try:
                has_workers = count_workers() > 0
            except Exception:
                self._fail_all()
                return
            if had_workers and not has_workers:
                on_idle()
            had_workers = has_workers
            done.wait(WATCH_SECONDS)

    def _end(self, future: Future[Answer], remote: Future[Answer]) -> None:
        with suppress(InvalidStateError):  # it has been cancelled, or has failed already
            try:
                future.set_result(remote.result())
            except (CancelledError, OSError):
                self._fail_all()
            except Exception as error:
                future.set_exception(error)

    def _fail_all(self) -> None:
        self._is_lost = True
        for fail in list(self._failers.values()):
            with suppress(InvalidStateError):
                fail(self._loss)


@contextmanager
def executor_at(address: str | None, note: Callable[[str], None]) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise ValueError(
            '--cluster needs Dask. In fourfall\'s folder, run: pip install ".[cluster]"'
        ) from None
    logging.disable()  # Dask, Tornado and asyncio all log tracebacks of a lost connection
    client = distributed.Client(address, timeout=CONNECT_SECONDS)
    executor, done = _WatchedExecutor(client.get_executor(pure=False), address), threading.Event()

    def count_workers() -> int:
        return len(client.sync(client.scheduler.ncores, callback_timeout=SILENT_SECONDS))

    on_idle = partial(note, f"The scheduler at {address} has no workers. Waiting for one to join.")
    threading.Thread(
        target=executor.watch, args=(count_workers, on_idle, done), daemon=True
    ).start()
    try:
        yield executor
    finally:
        done.set()
        with suppress(OSError):  # a lost scheduler never answers
            client.close(timeout=CLOSE_SECONDS)
