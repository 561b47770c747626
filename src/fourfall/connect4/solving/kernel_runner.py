"""Compile and run a search within a budget, so that time, `stop` and Ctrl-C can all end it."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from functools import partial
from threading import Event
from typing import Generic

from fourfall._native import threads
from fourfall._native.compiler import Function, load
from fourfall._native.memory import ControlBlock
from fourfall.connect4.solving.budget import Budget

# A search this short takes a few milliseconds, and is not worth starting a thread for.
QUICK_NODES = 50_000


class LazyKernel(Generic[Function]):
    """A kernel that is compiled, or read from disk, in a thread of its own."""

    def __init__(self, entry: Function, *example: object) -> None:
        self._load = partial(load, entry, *example)
        self._start()

    def _start(self) -> None:
        self._process, self._compiling = os.getpid(), Event()
        self._loading = threads.start(partial(self._load, on_compile=self._compiling.set))

    def get(self, budget: Budget) -> Function | None:
        """The kernel, or None if the caller is stopped first. Waiting takes none of its time."""
        if self._process != os.getpid():  # the loading thread does not survive a fork
            self._start()
        if not self._loading.done():
            with budget.paused():
                while not wait([self._loading], threads.POLL_SECONDS).done:
                    budget.compiling = self._compiling.is_set()
                    budget.on_check()
                    if budget.stopped:
                        return None
        return self._loading.result()


def run_here(
    search: Callable[[int], int], control: ControlBlock, nodes: int, budget: Budget
) -> int:
    """Call `search` with the address of a control block, for a few nodes."""
    control.allow(min(nodes, budget.nodes_left))
    result = search(control.address)
    budget.charge(control.nodes)
    return result


def run_in_threads(
    search: Callable[[int], int], controls: Sequence[ControlBlock], nodes: int, budget: Budget
) -> list[int]:
    """Call `search` once for each control block, until one call ends or the budget does."""
    share = -(-min(nodes, budget.nodes_left) // len(controls))
    charged = 0

    def settle() -> bool:
        nonlocal charged
        total = sum(control.nodes for control in controls)
        budget.charge(total - charged)
        charged = total
        return budget.remains()

    def halt() -> None:
        for control in controls:
            control.halt()

    for control in controls:
        control.allow(share)
    results = threads.race([partial(search, c.address) for c in controls], settle, halt)
    settle()
    return results
