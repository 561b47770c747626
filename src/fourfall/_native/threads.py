"""Run work that Ctrl-C cannot reach in a thread, while the calling thread stays responsive."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

Value = TypeVar("Value")

POLL_SECONDS = 0.005
# Searches recurse once per move, and some systems give a thread only half a megabyte.
_STACK_BYTES = 16 << 20

# A forked child has only the thread that forked, so an import or a compile that another thread had
# begun would never end there. Hold these during such work, and a fork waits for it.
IMPORTING, COMPILING = threading.RLock(), threading.RLock()
if sys.platform != "win32":
    for _lock in (COMPILING, IMPORTING):
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )


def start(work: Callable[[], Value]) -> Future[Value]:
    """Run `work` in a new thread."""
    future: Future[Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    usual_stack = threading.stack_size(_STACK_BYTES)
    try:
        threading.Thread(target=run, name="fourfall").start()
    finally:
        threading.stack_size(usual_stack)
    return future


def race(
    runners: Sequence[Callable[[], Value]], keep_going: Callable[[], bool], halt: Callable[[], None]
) -> list[Value]:
    """Run all `runners` until one ends or `keep_going` says no; then `halt` them, and collect.

    No runner outlives the call, even when it ends in an exception such as KeyboardInterrupt.
    """
    futures: list[Future[Value]] = []
    try:
        futures.extend(start(runner) for runner in runners)
        while not wait(futures, POLL_SECONDS, FIRST_COMPLETED).done and keep_going():
            pass
    finally:
        halt()
        wait(futures)
    return [future.result() for future in futures]
