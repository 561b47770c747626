"""`Solver`: the value of a position, and of each of its moves."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from threading import RLock
from typing import TYPE_CHECKING

from fourfall._checks import quoted, whole_number
from fourfall.connect4.budget import UNLIMITED, Budget, Stop
from fourfall.connect4.errors import RulesError
from fourfall.connect4.layout import layout_of
from fourfall.connect4.position import Position
from fourfall.connect4.rules import Rules
from fourfall.connect4.verdict import Bounds, Verdict, obvious_bounds, verdict_from

if TYPE_CHECKING:
    from fourfall.connect4.engine.exact import ExactEngine

DEFAULT_MEMORY_MB = 256
MAX_THREADS, MAX_MEMORY_MB = 256, 1 << 20
EXACT_CONNECT, EXACT_BITS = 4, 64
REPORT_SECONDS = 0.1
# Several positions take turns, each turn longer than the last, so that the easy ones finish first.
FIRST_TURN_NODES, TURN_GROWTH = 20_000, 4


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What `on_progress` is told. `verdicts` holds each column so far, and is empty in `solve`."""

    nodes: int
    seconds: float
    compiling: bool
    verdicts: Mapping[int, Verdict]


class Solver:
    """Finds the result of perfect play. It remembers its work, so related positions get quicker.

    `threads` defaults to the usable cores. The table grows with the work, up to `memory_mb`.
    `seconds`, `nodes` and `stop` each cut a search short; compiling does not count as time.
    """

    def __init__(
        self, *, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB, book: bool = True
    ) -> None:
        threads = usable_cores() if threads is None else threads
        self._threads = whole_number("threads", threads, 1, MAX_THREADS)
        self._memory_mb = whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB)
        self._book = book
        self._lock = RLock()
        self._exact: dict[Rules, ExactEngine] = {}

    def solve(
        self,
        position: Position,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> Verdict:
        """The verdict for the side to move."""
        budget = Budget(seconds, nodes, stop)
        known = [obvious_bounds(checked(position))]
        report_progress(budget, on_progress, dict)
        self._narrow([position], known, budget)
        return verdict_from(known[0], position)

    def analyze(
        self,
        position: Position,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> dict[int, Verdict]:
        """A verdict for each legal column, for the side that plays it and counting that move."""
        budget = Budget(seconds, nodes, stop)
        columns = checked(position).legal_moves
        children = [position.play(column) for column in columns]
        known = [obvious_bounds(child) for child in children]

        def verdicts() -> dict[int, Verdict]:
            pairs = zip(columns, known, strict=True)
            return {column: verdict_from(bounds.negated(), position) for column, bounds in pairs}

        report_progress(budget, on_progress, verdicts)
        self._narrow(children, known, budget)
        return verdicts()

    def _narrow(self, positions: Sequence[Position], known: list[Bounds], budget: Budget) -> None:
        """Improve each entry of `known`, in place, until all are exact or the budget is spent."""
        turn_nodes = FIRST_TURN_NODES
        with self._lock:
            while (unsolved := _inexact(known)) and budget.remains():
                engine = self._engine(positions[0].rules, budget)
                for index in unsolved:
                    with budget.limited(nodes=turn_nodes if len(unsolved) > 1 else UNLIMITED):
                        known[index] = engine.narrow(positions[index], known[index], budget)
                turn_nodes *= TURN_GROWTH

    def _engine(self, rules: Rules, budget: Budget) -> "ExactEngine":
        if not fits_exact_engine(rules):
            raise RulesError(f"cannot solve {rules}: it takes connect 4, from 4x4 up to 64 bits")
        if rules not in self._exact:
            with budget.paused():
                from fourfall.connect4.engine.exact import ExactEngine

                # Only the last size is kept, so that the memory limit holds.
                self._exact = {rules: ExactEngine(rules, self._memory_mb, self._threads)}
        return self._exact[rules]


@cache
def default_solver() -> Solver:
    """The solver that all callers share when they bring none."""
    return Solver()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return min(os.cpu_count() or 1, MAX_THREADS)


def fits_exact_engine(rules: Rules) -> bool:
    has_room = rules.connect == EXACT_CONNECT <= min(rules.columns, rules.rows)
    return has_room and layout_of(rules).bits <= EXACT_BITS


def checked(position: Position) -> Position:
    if not isinstance(position, Position):
        raise ValueError(f"expected a Position, not {quoted(position)}; see Position.parse")
    return position


def report_progress(
    budget: Budget,
    on_progress: Callable[[Progress], None] | None,
    verdicts: Callable[[], Mapping[int, Verdict]],
) -> None:
    """Have a budget call `on_progress` ten times a second, and when compiling starts or ends."""
    due, compiling = REPORT_SECONDS, False

    def report() -> None:
        nonlocal due, compiling
        if on_progress and (budget.seconds >= due or budget.compiling != compiling):
            nodes, seconds, compiling = budget.nodes, budget.seconds, budget.compiling
            due = seconds + REPORT_SECONDS
            on_progress(
                Progress(nodes=nodes, seconds=seconds, compiling=compiling, verdicts=verdicts())
            )

    budget.on_check = report


def _inexact(known: Sequence[Bounds]) -> list[int]:
    return [index for index, bounds in enumerate(known) if not bounds.exact]
