"""Share a long run of small jobs among workers, in batches whose size follows their speed."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from itertools import islice
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

BATCH_SECONDS = 0.25  # long enough to hide the cost of sending it, short enough to share out
LARGEST_BATCH = 1_000
WAKE_SECONDS = 0.1  # on some systems Ctrl-C cannot end a wait


def map_in_batches(
    work: Callable[[Item], Answer], items: Iterable[Item], executor: Executor, in_flight: int
) -> Iterator[Answer]:
    """Like `executor.map`, but it reads at most `in_flight` batches ahead."""
    waiting = iter(items)
    pending: deque[Future[tuple[list[Answer], float]]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < in_flight and (batch := list(islice(waiting, size))):
                pending.append(executor.submit(_timed, work, batch))
            if not pending:
                return
            while not wait([pending[0]], WAKE_SECONDS).done:
                pass
            answers, seconds = pending.popleft().result()
            size = min(2 * size, LARGEST_BATCH)
            if seconds * size > BATCH_SECONDS * len(answers):
                size = max(1, int(BATCH_SECONDS * len(answers) / seconds))
            yield from answers
    finally:
        for future in pending:
            future.cancel()


def _timed(work: Callable[[Item], Answer], batch: Sequence[Item]) -> tuple[list[Answer], float]:
    started = perf_counter()
    return [work(item) for item in batch], perf_counter() - started
