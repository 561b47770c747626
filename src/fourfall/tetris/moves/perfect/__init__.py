"""An exact finder of perfect clears.

A clear of N lines empties the well with no block ever above row N, less the rows cleared so far.
It may use the hold, soft drops and quarter turns. The held piece may be played last.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fourfall._support.checks import quoted, whole_number
from fourfall._support.searching import StopSignal, usable_cores
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.rules.pieces import Piece, check_shape
from fourfall.tetris.rules.setup import COLUMNS
from fourfall.tetris.rules.stack import EMPTY

if TYPE_CHECKING:
    from fourfall.tetris.moves.perfect.searcher import Searcher

USUAL_LINES, MOST_LINES, MOST_CELLS, CELLS = 4, 6, 60, 4
MOST_QUEUES, MOST_THREADS = 1_000_000, 32
UNLIMITED = 1 << 62


class Step(NamedTuple):
    """Where a piece rests, on the stack as it then is, and whether a hold comes first."""

    piece: Piece
    holds: bool


class Problem(NamedTuple):
    """What is left to do."""

    well: int  # a bit for each empty cell below the line, from the bottom left
    columns: int
    queue: str  # from the falling piece on
    held: str
    can_hold: bool

    @property
    def pieces(self) -> int:
        """How many it takes."""
        return self.well.bit_count() // CELLS

    def choices(self) -> Iterator[tuple[str, bool, "Problem"]]:
        """Each kind that can be played now, whether that takes a hold, and the pieces after it."""
        well, columns, queue, held, can_hold = self
        falling, rest = queue[:1], queue[1:]
        if falling:
            yield falling, False, Problem(well, columns, rest, held, True)
        incoming, rest = (held, rest) if held else (rest[:1], rest[1:])
        if can_hold and incoming and incoming != falling:
            yield incoming, True, Problem(well, columns, rest, falling, True)


def empty_cells(rows: Sequence[str], lines: int, columns: int) -> int:
    """The `well` of a `Problem`, from rows that run from the top down."""
    digits = "".join("01"[cell == EMPTY] for row in rows[-lines:] for cell in reversed(row))
    return int(digits.rjust(lines * columns, "1"), 2)


def obstacle(rows: Sequence[str], lines: int, pieces: int, columns: int = COLUMNS) -> str | None:
    """Why so many pieces cannot make the clear, whatever they are. None if they might."""
    lines = whole_number("lines", lines, 1, MOST_LINES)
    if isinstance(rows, str) or not all(isinstance(r, str) and len(r) == columns for r in rows):
        raise ValueError(f"the stack must be rows of {columns} cells, not {quoted(rows)}")
    if lines * columns > MOST_CELLS:
        raise ValueError(
            f"the finder takes at most {MOST_CELLS} cells, and {lines} lines of {columns} columns"
            f" have {lines * columns}"
        )
    if any(row.strip(EMPTY) for row in rows[:-lines]):
        return f"the stack has blocks above line {lines}"
    if any(EMPTY not in row for row in rows):
        return "the stack has a full row, which would already have been cleared"
    cells = empty_cells(rows, lines, columns).bit_count()
    if cells % CELLS:
        return f"the {cells} empty cells up to line {lines} are not a multiple of four"
    if pieces < cells // CELLS:
        return f"a clear up to line {lines} takes {cells // CELLS} pieces, not {pieces}"
    return None


class Finder:
    """It keeps its working memory, 8 MB for each thread, between calls. Use it from one thread.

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
