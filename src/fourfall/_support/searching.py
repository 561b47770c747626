"""What the long searches share: a signal to stop, and the cores that they may use."""

import os
from typing import Protocol

MAX_THREADS = 256


class StopSignal(Protocol):
    """A `threading.Event`, a `multiprocessing.Event`, or anything like them."""

    def is_set(self) -> bool: ...


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return min(os.cpu_count() or 1, MAX_THREADS)
