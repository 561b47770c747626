"""Picks the book, the exact engine or the general one for each position, and loads them late."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from threading import RLock
from typing import TYPE_CHECKING
from weakref import WeakSet

from fourfall._native.threads import IMPORTING, POLL_SECONDS
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position
from fourfall.connect4.game.rules import Rules
from fourfall.connect4.solving import book
from fourfall.connect4.solving.budget import UNLIMITED, Budget
from fourfall.connect4.solving.verdict import Bounds, obvious_bounds

if TYPE_CHECKING:
    from fourfall.connect4.solving.exact.engine import ExactEngine
    from fourfall.connect4.solving.general.engine import GeneralEngine

EXACT_CONNECT, EXACT_BITS = 4, 128
EXACT_SHARE = 0.75  # of a limited budget; the rest goes on estimates
ESTIMATING_MB, GENERAL_MB = 4, 32  # a larger table is slower to touch than it is worth
# Several positions take turns, each turn longer than the last, so that the easy ones finish first.
FIRST_TURN_NODES, TURN_GROWTH = 20_000, 4
WAITING_SHARE = 0.25  # the share of its time that a search waits for another thread's
SPARE_MB = 4

Unsolved = Callable[[Sequence[Bounds]], list[int]]
"""Which entries are still worth work."""


def fits_exact_engine(rules: Rules) -> bool:
    has_room = rules.connect == EXACT_CONNECT <= min(rules.columns, rules.rows)
    return has_room and masks_of(rules).bits <= EXACT_BITS


def inexact(known: Sequence[Bounds]) -> list[int]:
    return [index for index, bounds in enumerate(known) if not bounds.exact]


def undecided(known: Sequence[Bounds]) -> list[int]:
    return [index for index, bounds in enumerate(known) if bounds.result is None]


class Dispatcher:
    """Only the engines of the last rules are kept, so that the memory limit holds."""

    def __init__(self, threads: int, memory_mb: int, uses_book: bool) -> None:
        self.threads, self.memory_mb, self.uses_book = threads, memory_mb, uses_book
        self.only_exact_for: Rules | None = None  # if set, no other size is ever compiled
        self._lock = RLock()
        self._exact: dict[Rules, ExactEngine] = {}
        self._general: dict[Rules, GeneralEngine] = {}
        _ALL_DISPATCHERS.add(self)

    @contextmanager
    def borrowed(self, budget: Budget) -> Iterator["Dispatcher"]:
        """Lock this dispatcher for one thread. With no time to wait, give a small new one."""
        lock = self._lock
        is_free = lock.acquire(blocking=False)
        try:
            if not is_free:
                with budget.limited(share=WAITING_SHARE):
                    while not is_free and budget.remains():
                        is_free = lock.acquire(timeout=POLL_SECONDS)
            yield self if is_free else Dispatcher(1, min(SPARE_MB, self.memory_mb), self.uses_book)
        finally:
            if is_free:
                lock.release()

    def release(self) -> None:
        self._exact, self._general = {}, {}

    def first_bounds(self, position: Position) -> Bounds:
        score = book.look_up(position) if self.uses_book else None
        return obvious_bounds(position) if score is None else Bounds.exactly(score)

    def narrow(
        self, positions: Sequence[Position], known: list[Bounds], budget: Budget, *, weak: bool
    ) -> None:
        """Improve each entry of `known`, in place, until all are exact or the budget is spent.

        If `weak`, an entry is finished as soon as its result is known.
        """
        unfinished = undecided if weak else inexact
        if not unfinished(known):
            return
        # If partial answers may be shown, prove each win, draw or loss before its length.
        results_first = len(positions) > 1 and (budget.is_limited or budget.is_watched)
        with self.borrowed(budget) as dispatcher:
            with budget.limited(share=EXACT_SHARE):
                if results_first:
                    dispatcher.prove(positions, known, budget, undecided)
                dispatcher.prove(positions, known, budget, unfinished)
            for depth in count():
                if not (unsolved := unfinished(known)) or not budget.remains():
                    return
                engine = dispatcher.general(positions[0].rules, budget)
                for index in unsolved:
                    if found := engine.bounds(positions[index], depth, budget):
                        known[index] = known[index].meet(found)

    def prove(
        self,
        positions: Sequence[Position],
        known: list[Bounds],
        budget: Budget,
        unsolved: Unsolved,
    ) -> None:
        """The exact engine's part, if it can take these rules."""
        turn_nodes = FIRST_TURN_NODES
        while (
            (pending := unsolved(known)) and self._is_exact(positions[0].rules) and budget.remains()
        ):
            engine = self._exact_engine(positions[0].rules, budget)
            for index in pending:
                with budget.limited(nodes=turn_nodes if len(pending) > 1 else UNLIMITED):
                    for bounds in engine.narrow(positions[index], known[index], budget):
                        known[index] = bounds
                        if index not in unsolved(known):
                            break
            turn_nodes *= TURN_GROWTH

    def quick_scores(self, position: Position, budget: Budget, *, weak: bool) -> list[int] | None:
        """The score of each legal move, if the exact engine finds them all in a moment."""
        is_for_book = self.uses_book and book.may_hold(position)
        if is_for_book or position.outcome or not self._is_exact(position.rules):
            return None
        with self.borrowed(budget) as dispatcher:
            engine = dispatcher._exact_engine(position.rules, budget)
            return engine.quick_scores(position, budget, weak=weak)

    def is_at_most(self, position: Position, score: int, budget: Budget) -> bool | None:
        """Whether a position scores no more than this. None if the budget runs out first."""
        known = [self.first_bounds(position)]
        if known[0].lower <= score < known[0].upper:
            if self._is_exact(position.rules):
                ask = self._exact_engine(position.rules, budget).score_test(position, budget)
                known = [known[0].meet(ask(score + 1, UNLIMITED))]
            else:
                self.narrow([position], known, budget, weak=False)
        return None if known[0].lower <= score < known[0].upper else known[0].upper <= score

    def general(self, rules: Rules, budget: Budget) -> "GeneralEngine":
        if rules not in self._general:
            if rules not in self._exact:
                self.release()
            memory_mb = ESTIMATING_MB if self._is_exact(rules) else GENERAL_MB
            self._general = {
                rules: new_general_engine(rules, min(memory_mb, self.memory_mb), budget)
            }
        return self._general[rules]

    def _is_exact(self, rules: Rules) -> bool:
        return self.only_exact_for in (None, rules) and fits_exact_engine(rules)

    def _exact_engine(self, rules: Rules, budget: Budget) -> "ExactEngine":
        if rules not in self._exact:
            with budget.paused():
                with IMPORTING:
                    from fourfall.connect4.solving.exact.engine import ExactEngine

                self.release()
                self._exact = {rules: ExactEngine(rules, self.memory_mb, self.threads)}
        return self._exact[rules]


_ALL_DISPATCHERS: WeakSet[Dispatcher] = WeakSet()


def _reset_after_fork() -> None:
    """A thread that the child lacks may have held a lock, or left a table half grown."""
    for dispatcher in _ALL_DISPATCHERS:
        dispatcher._lock = RLock()
        dispatcher.release()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reset_after_fork)


def new_general_engine(rules: Rules, memory_mb: int, budget: Budget) -> "GeneralEngine":
    with budget.paused():
        with IMPORTING:
            from fourfall.connect4.solving.general.engine import GeneralEngine

        engine = GeneralEngine(rules, memory_mb)
        engine.forget()  # touches the table now, which can be slow, and not against the clock
        return engine
