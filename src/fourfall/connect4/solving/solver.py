"""`Solver`: the value of a position and of each of its moves, singly or in batches."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypedDict

from fourfall._support.checks import quoted, whole_number
from fourfall._support.searching import MAX_THREADS, StopSignal, usable_cores
from fourfall.connect4.game.position import Position, positions_in
from fourfall.connect4.game.rules import Rules
from fourfall.connect4.solving.batches import Answer, map_in_batches
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.dispatcher import Dispatcher
from fourfall.connect4.solving.verdict import Verdict, describe_proven, label_of, verdict_from

DEFAULT_MEMORY_MB = 256
MAX_MEMORY_MB = 1 << 20
REPORT_SECONDS = 0.1
NO_MOVE = -999  # lies under the mask, and below every score
LEAST_SHARED_MB = 2  # enough for an exact table of any size
BATCHES_PER_THREAD, REMOTE_BATCHES = 8, 256

_this_thread = threading.local()

if TYPE_CHECKING:
    from numpy.ma import MaskedArray
    from numpy.typing import ArrayLike


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What `on_progress` is told. `verdicts` holds each column so far, and is empty in `solve`.

    In `solve`, `proven` is what is known so far, such as "at least a draw", or None.
    """

    nodes: int
    seconds: float
    compiling: bool
    verdicts: Mapping[int, Verdict]
    proven: str | None


class Solver:
    """Finds the result of perfect play. It remembers its work, so related positions get quicker.

    `threads` defaults to the usable cores. The table grows with the work, up to `memory_mb`.
    `seconds`, `nodes` and `stop` each cut a search short; compiling does not count as time.
    With `weak`, a search ends as soon as it has proven the `result`.
    """

    def __init__(
        self, *, threads: int | None = None, memory_mb: int = DEFAULT_MEMORY_MB, book: bool = True
    ) -> None:
        threads = usable_cores() if threads is None else threads
        self.dispatcher = Dispatcher(
            whole_number("threads", threads, 1, MAX_THREADS),
            whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB),
            bool(book),
        )

    def __getstate__(self) -> tuple[int, int, bool]:
        """A copy or a pickle has the settings, and none of the remembered work."""
        return self.dispatcher.threads, self.dispatcher.memory_mb, self.dispatcher.uses_book

    def __setstate__(self, settings: tuple[int, int, bool]) -> None:
        self.dispatcher = Dispatcher(*settings)

    def solve(
        self,
        position: Position,
        *,
        weak: bool = False,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: StopSignal | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> Verdict:
        """The verdict for the side to move."""
        budget = Budget(seconds, nodes, stop)
        known = [self.dispatcher.first_bounds(checked(position))]
        report_progress(budget, on_progress, dict, lambda: describe_proven(known[0], position))
        self.dispatcher.narrow([position], known, budget, weak=weak)
        return verdict_from(known[0], position)

    def analyze(
        self,
        position: Position,
        *,
        weak: bool = False,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: StopSignal | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> dict[int, Verdict]:
        """A verdict for each legal column, for the side that plays it and counting that move."""
        budget = Budget(seconds, nodes, stop)
        columns = checked(position).legal_moves
        children = [position.play(column) for column in columns]
        known = [self.dispatcher.first_bounds(child) for child in children]

        def verdicts() -> dict[int, Verdict]:
            pairs = zip(columns, known, strict=True)
            return {column: verdict_from(bounds.negated(), position) for column, bounds in pairs}

        report_progress(budget, on_progress, verdicts)
        self.dispatcher.narrow(children, known, budget, weak=weak)
        return verdicts()

    def solve_many(
        self,
        positions: Iterable[Position],
        executor: Executor | None = None,
        *,
        weak: bool = False,
        seconds: float | None = None,
        nodes: int | None = None,
    ) -> Iterator[Verdict]:
        """The verdicts, in order and as they are ready. The limits are for each position.

        Without an `executor`, this solver's threads each take positions and a share of its memory.
        With one, each of its workers searches on one thread, with all of `memory_mb`.
        """
        limits = SearchLimits(weak=weak, seconds=seconds, nodes=nodes)
        yield from ask_many(self, Solver.solve, positions, executor, limits)

    def analyze_array(
        self,
        boards: "ArrayLike",
        rules: Rules | None = None,
        *,
        executor: Executor | None = None,
        weak: bool = False,
        on_progress: Callable[[int], None] | None = None,
    ) -> "MaskedArray[Any, Any]":
        """A row of scores for each board that `Position.from_array` takes, masked where no disc
        can be played. With `weak` they are 1, 0 or -1. `on_progress` is told how many are done.
        """
        import numpy as np

        _check_callback(on_progress)
        rules, positions = positions_in(boards, rules)
        scores = np.full((len(positions), rules.columns), NO_MOVE, np.int16)
        limits, due = SearchLimits(weak=weak, seconds=None, nodes=None), 0.0
        for done, found in enumerate(ask_many(self, move_scores, positions, executor, limits), 1):
            scores[done - 1, list(found)] = np.array([*found.values()])
            if on_progress and (perf_counter() >= due or done == len(positions)):
                on_progress(done)
                due = perf_counter() + REPORT_SECONDS
        return np.ma.masked_equal(scores, NO_MOVE) if len(scores) else np.ma.array(scores)


def move_scores(
    solver: Solver,
    position: Position,
    *,
    weak: bool,
    seconds: float | None,
    nodes: int | None,
    stop: StopSignal | None = None,
) -> dict[int, int | None]:
    """What `analyze` finds, as bare scores. That is much quicker where the search is short."""
    if found := solver.dispatcher.quick_scores(position, Budget(seconds, nodes, stop), weak=weak):
        return dict(zip(position.legal_moves, found, strict=True))
    verdicts = solver.analyze(position, weak=weak, seconds=seconds, nodes=nodes, stop=stop)
    return {column: label_of(verdict, weak=weak) for column, verdict in verdicts.items()}


class SearchLimits(TypedDict):
    weak: bool
    seconds: float | None
    nodes: int | None


def ask_many(
    solver: Solver,
    ask: Callable[..., Answer],
    positions: Iterable[Position],
    executor: Executor | None,
    limits: SearchLimits,
) -> Iterator[Answer]:
    """`ask` is `Solver.solve`, `Solver.analyze` or `move_scores`."""
    if not isinstance(positions, Iterable):
        raise ValueError(f"expected several Positions, not {quoted(positions)}")
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError(f"executor must be an Executor, not {quoted(executor)}")
    dispatcher, stop = solver.dispatcher, threading.Event()
    in_worker = partial(_ask_in_worker, partial(ask, **limits), dispatcher.uses_book)
    if executor is not None:
        work = partial(in_worker, dispatcher.memory_mb, None)
        yield from map_in_batches(work, positions, executor, REMOTE_BATCHES)
    elif dispatcher.threads == 1:
        yield from (ask(solver, position, **limits) for position in positions)
    else:
        with dispatcher.borrowed(Budget(seconds=0)) as idle:
            idle.release()
        share = max(dispatcher.memory_mb // dispatcher.threads, LEAST_SHARED_MB)
        pool, in_flight = (
            ThreadPoolExecutor(dispatcher.threads),
            BATCHES_PER_THREAD * dispatcher.threads,
        )
        try:
            yield from map_in_batches(partial(in_worker, share, stop), positions, pool, in_flight)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _ask_in_worker(
    ask: Callable[..., Answer],
    book: bool,
    memory_mb: int,
    stop: StopSignal | None,
    position: Position,
) -> Answer:
    """Each worker thread keeps a solver, and so its table, from one batch to the next."""
    if getattr(_this_thread, "settings", None) != (memory_mb, book):
        _this_thread.solver = Solver(threads=1, memory_mb=memory_mb, book=book)
        _this_thread.settings = memory_mb, book
    return ask(_this_thread.solver, position, stop=stop)


def given_or_shared(solver: Solver | None) -> Solver:
    if solver is not None and not hasattr(solver, "analyze"):
        raise ValueError(f"solver must be a Solver, not {quoted(solver)}")
    return solver or default_solver()


@cache
def default_solver() -> Solver:
    """The solver that all callers share when they bring none."""
    return Solver()


def checked(position: Position) -> Position:
    if not isinstance(position, Position):
        raise ValueError(f"expected a Position, not {quoted(position)}; see Position.parse")
    return position


def _check_callback(on_progress: object) -> None:
    if on_progress is not None and not callable(on_progress):
        raise ValueError(f"on_progress must be a function, not {quoted(on_progress)}")


def report_progress(
    budget: Budget,
    on_progress: Callable[[Progress], None] | None,
    verdicts: Callable[[], Mapping[int, Verdict]],
    proven: Callable[[], str | None] = lambda: None,
) -> None:
    """Have a budget call `on_progress` ten times a second, and when compiling starts or ends."""
    _check_callback(on_progress)
    due, compiling = REPORT_SECONDS, False

    def report() -> None:
        nonlocal due, compiling
        if on_progress and (budget.seconds >= due or budget.compiling != compiling):
            nodes, seconds, compiling = budget.nodes, budget.seconds, budget.compiling
            due = seconds + REPORT_SECONDS
            on_progress(
                Progress(
                    nodes=nodes,
                    seconds=seconds,
                    compiling=compiling,
                    verdicts=verdicts(),
                    proven=proven(),
                )
            )

    budget.on_check, budget.is_watched = report, on_progress is not None
