"""An exact finder of perfect clears.

A clear of N lines empties the well with no block ever above row N, less the rows cleared so far.
It may use the hold, soft drops and quarter turns. The held piece may be played last.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from fourfall._support.checks import whole_number
from fourfall._support.searching import StopSignal, usable_cores
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.moves.perfect.problem import (
    CELLS,
    MOST_CELLS,
    MOST_LINES,
    UNLIMITED,
    USUAL_LINES,
    Problem,
    Step,
    empty_cells,
    obstacle,
)
from fourfall.tetris.rules.pieces import check_shape
from fourfall.tetris.rules.setup import COLUMNS

if TYPE_CHECKING:
    from fourfall.tetris.moves.perfect.searcher import Searcher

__all__ = [
    "CELLS",
    "MOST_CELLS",
    "MOST_LINES",
    "USUAL_LINES",
    "Finder",
    "Problem",
    "Step",
    "empty_cells",
    "obstacle",
]

MOST_QUEUES, MOST_THREADS = 1_000_000, 32


class Finder:
    """It keeps its working memory, 7 MB for each thread, between calls. Use it from one thread.

    The first search compiles, after a call of `on_compile`, unless it is cached on disk. A search
    that is stopped or runs out of nodes just ends, and then `gave_up` is true.
    """

    def __init__(self, on_compile: Callable[[], None] = lambda: None) -> None:
        self._on_compile: Callable[[], None] | None = on_compile
        self._searchers: dict[int, Searcher] = {}
        self._nodes_left, self._is_stopped = UNLIMITED, _never
        self.gave_up = False

    def load(self, columns: int = COLUMNS) -> "Searcher":
        """Make the search ready now, and not at its first use."""
        if columns not in self._searchers:
            from fourfall.tetris.moves.perfect.searcher import QUEUE_LOOKAHEAD, Searcher

            self._searchers[columns] = Searcher(columns, QUEUE_LOOKAHEAD, self._announce_compile)
        return self._searchers[columns]

    def ways(
        self,
        rows: Sequence[str],
        queue: Sequence[str],
        held: str | None = None,
        lines: int = USUAL_LINES,
        can_hold: bool = True,
        stop: StopSignal | None = None,
        nodes: int | None = None,
        columns: int | None = None,
    ) -> Iterator[tuple[Step, ...]]:
        """Each way, as its steps. `rows` run from the top down, and `queue` starts with the
        falling piece. A limit of `nodes` gives the same ways every time, on any machine.
        """
        problem = self.begin(rows, queue, held, lines, can_hold, stop, nodes, columns)
        return self._ways(problem) if problem else iter(())

    def begin(
        self,
        rows: Sequence[str],
        queue: Sequence[str],
        held: str | None = None,
        lines: int = USUAL_LINES,
        can_hold: bool = True,
        stop: StopSignal | None = None,
        nodes: int | None = None,
        columns: int | None = None,
    ) -> Problem | None:
        """Start a search that `steps` walks through. None if there is an `obstacle`."""
        columns = columns or (len(rows[0]) if rows else COLUMNS)
        for kind in (*queue, *([held] if held else ())):
            check_shape(kind)
        self._nodes_left = (
            UNLIMITED if nodes is None else whole_number("nodes", nodes, 0, UNLIMITED)
        )
        self._is_stopped, self.gave_up = stop.is_set if stop else _never, False
        if obstacle(rows, lines, len(queue) + bool(held), columns):
            return None
        if nodes is not None:
            self.load(columns).forget()
        well = empty_cells(rows, lines, columns)
        in_reach = "".join(queue)[: well.bit_count() // CELLS + 1]
        return Problem(well, columns, in_reach, held or "", can_hold)

    def steps(self, problem: Problem) -> Iterator[tuple[Step, Problem]]:
        """Each step after which the clear can still be made, with what is then left."""
        searcher = self.load(problem.columns)
        for kind, holds, rest in problem.choices():
            queue = (rest.held + rest.queue)[: problem.pieces]
            for piece, well in searcher.moves(problem.well, kind):
                if self.gave_up:
                    return
                clears = searcher.clears(well, queue, self._nodes_left, self._is_stopped)
                self._nodes_left -= searcher.control.nodes
                self.gave_up = clears is None
                if clears:
                    yield Step(piece, holds), rest._replace(well=well)

    def failures(
        self,
        rows: Sequence[str],
        pattern: Pattern,
        held: str | None = None,
        lines: int = USUAL_LINES,
        stop: StopSignal | None = None,
        threads: int | None = None,
    ) -> list[str]:
        """The pattern's queues that have no way. It uses every core, or so many `threads`."""
        from fourfall.tetris.moves.perfect import searcher

        if pattern.size > MOST_QUEUES:
            raise ValueError(f"the pattern has more than the limit of {MOST_QUEUES:,} queues")
        threads = usable_cores() if threads is None else whole_number("threads", threads, 1)
        if not (problem := self.begin(rows, next(iter(pattern)), held, lines, stop=stop)):
            return list(pattern)
        searchers = [
            searcher.Searcher(problem.columns, searcher.PATTERN_LOOKAHEAD, self._announce_compile)
            for _ in range(min(threads, MOST_THREADS, -(-pattern.size // searcher.BATCH)))
        ]
        queues = map(problem.held.__add__, pattern) if held else iter(pattern)
        failed = searcher.failing_queues(searchers, problem.well, queues, self._is_stopped)
        self.gave_up = failed is None
        return [queue[len(problem.held) :] for queue in failed or ()]

    def _ways(self, problem: Problem) -> Iterator[tuple[Step, ...]]:
        if not problem.well:
            yield ()
            return
        for step, rest in self.steps(problem):
            for way in self._ways(rest):
                yield step, *way

    def _announce_compile(self) -> None:
        """Once, although there are two kernels."""
        on_compile, self._on_compile = self._on_compile, None
        if on_compile:
            on_compile()


def _never() -> bool:
    return False
