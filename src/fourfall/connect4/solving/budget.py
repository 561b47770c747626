"""The limits on one search, and a count of what it has used."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from time import perf_counter

from fourfall._support.checks import quoted, whole_number
from fourfall._support.searching import StopSignal

UNLIMITED = 1 << 60


class Budget:
    """Seconds, nodes and a stop signal. `on_check` runs each time that the search looks at them."""

    def __init__(
        self, seconds: float | None = None, nodes: int | None = None, stop: StopSignal | None = None
    ) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise ValueError(f"seconds must be a number of 0 or more, not {quoted(seconds)}")
        if stop is not None and not hasattr(stop, "is_set"):
            raise ValueError(f"stop must be an Event, not {quoted(stop)}")
        self.nodes = 0
        self.compiling = False
        self.is_watched = False  # whether anyone sees what is proven before the search ends
        self.on_check: Callable[[], None] = lambda: None
        self._stop = stop
        self._started = perf_counter()
        self._stopped_at: float | None = None
        self._seconds = math.inf if seconds is None else float(seconds)
        self._nodes = UNLIMITED if nodes is None else whole_number("nodes", nodes, 0, UNLIMITED)

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started if self._stopped_at is None else self._stopped_at

    @property
    def seconds_left(self) -> float:
        return self._seconds - self.seconds

    @property
    def nodes_left(self) -> int:
        return max(self._nodes - self.nodes, 0)

    @property
    def is_limited(self) -> bool:
        return self._seconds < math.inf or self._nodes < UNLIMITED or self._stop is not None

    @property
    def stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def remains(self) -> bool:
        self.on_check()
        return self.nodes < self._nodes and self.seconds_left > 0 and not self.stopped

    def charge(self, nodes: int) -> None:
        self.nodes += nodes

    @contextmanager
    def limited(self, *, nodes: int = UNLIMITED, share: float = 1.0) -> Iterator[None]:
        """For a while, allow at most `nodes`, and a share of the time and the nodes left."""
        limits = self._seconds, self._nodes
        self._seconds = self.seconds + self.seconds_left * share
        self._nodes = self.nodes + min(nodes, math.ceil(self.nodes_left * share))
        try:
            yield
        finally:
            self._seconds, self._nodes = limits

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock while an engine gets ready."""
        used = self._stopped_at = self.seconds
        try:
            yield
        finally:
            self._started, self._stopped_at, self.compiling = perf_counter() - used, None, False
