"""The exact engine. It narrows the bounds on a score with one null-window search after another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from struct import Struct

from fourfall._native.memory import ControlBlock, MemoryBlock
from fourfall.connect4.game.position import Position, bitboards
from fourfall.connect4.game.rules import Rules
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.exact import all_moves, bitboard, search
from fourfall.connect4.solving.exact.bitboard import BoardShape
from fourfall.connect4.solving.exact.control import (
    EARLY_TABLE,
    LATE_TABLE,
    NEXT_THREAD,
    WEIGHTS,
    control_words,
)
from fourfall.connect4.solving.exact.table import TranspositionTable
from fourfall.connect4.solving.exact.weights import weights_for
from fourfall.connect4.solving.kernel_runner import (
    QUICK_NODES,
    LazyKernel,
    run_here,
    run_in_threads,
)
from fourfall.connect4.solving.verdict import Bounds, win_score

NODES_PER_BUCKET = 24  # the shared table doubles when it has seen this many
GROWING_SECONDS_PER_MB = 0.01  # a cautious guess, so that growing never overruns a deadline
MOMENT_NODES = 1_000_000  # short enough for Ctrl-C to wait
_SIGNED_WORDS = Struct("<2q")

# A search is central if its beta is the open score nearest to a draw. Others test the range's ends.
EASY_NODES = 200_000  # a position that takes fewer gets only central searches
# Nodes for each end of the range, per central node, before and after the result is known.
UNDECIDED_SHARE, DECIDED_SHARE = 0.03, 2.0
OUTER_STEP = 2  # each step inwards from an end costs a few times as many nodes

# Tests whether the score reaches a `beta`, within a limit on nodes. The bounds that it returns
# say nothing if that limit or the budget runs out.
ScoreTest = Callable[[int, int], Bounds]


class ExactEngine:
    """Solves connect 4 on one size of board, and remembers what it proves."""

    def __init__(self, rules: Rules, memory_mb: int, threads: int) -> None:
        self._shape = BoardShape(rules.columns, rules.rows)
        self._table = TranspositionTable(self._shape, memory_mb)
        self._late_tables = [TranspositionTable(self._shape) for _ in range(threads)]
        self._controls = [ControlBlock(control_words(self._shape)) for _ in range(threads)]
        self._nodes = 0
        for control, late in zip(self._controls, self._late_tables, strict=True):
            _describe(control, LATE_TABLE, late)
        for index, control in enumerate(self._controls if threads > 1 else []):
            self._controls[index - 1].words[NEXT_THREAD] = control.address
        self.set_weights(weights_for(rules.columns, rules.rows).values())
        self._scores = MemoryBlock(rules.columns)

    @cached_property
    def _probe(self) -> LazyKernel[Callable[..., int]]:
        return LazyKernel(search.probe, self._shape, 0, *[_words(0)] * 3, 0, 0)

    @cached_property
    def _score_moves(self) -> LazyKernel[Callable[..., int]]:
        return LazyKernel(all_moves.score_moves, self._shape, 0, *[_words(0)] * 2, 0, False, 0)

    def set_weights(self, weights: Iterable[Sequence[int]]) -> None:
        """Order moves by these weights, laid out like those in `weights.py`."""
        by_situation = [weight for row in zip(*weights, strict=True) for weight in row]
        for control in self._controls:
            control.array[WEIGHTS:][: len(by_situation)] = by_situation

    def forget(self) -> None:
        self._nodes = 0
        for table in (self._table, *self._late_tables):
            table.clear()

    def narrow(self, position: Position, known: Bounds, budget: Budget) -> Iterator[Bounds]:
        """Ever closer bounds on an unfinished game, until they meet or the budget is spent."""
        return narrow_bounds(self.score_test(position, budget), known, budget)

    def score_test(self, position: Position, budget: Budget) -> ScoreTest:
        """A function that runs one null-window search of an unfinished game."""
        shape, (mover, occupied) = self._shape, bitboards(position)
        left, playable = shape.cells - position.ply, bitboard.playable(shape, occupied)
        moves = bitboard.safe_moves(playable, bitboard.threats(shape, mover ^ occupied, occupied))
        if playable & bitboard.threats(shape, mover, occupied):
            return lambda *_: Bounds.exactly(win_score(left - 1))
        if not moves or left <= 2:
            return lambda *_: Bounds.exactly(0 if moves else -win_score(left - 2))
        boards = _words(mover), _words(occupied), _words(moves)

        def ask(beta: int, nodes: int) -> Bounds:
            if (probe := self._probe.get(budget)) is None:
                return Bounds()
            score = self._run(lambda at: probe(shape, at, *boards, left, beta), nodes, budget)
            if score == search.ABORTED:
                return Bounds()
            return Bounds(lower=score) if score >= beta else Bounds(upper=score)

        return ask

    def quick_scores(self, position: Position, budget: Budget, *, weak: bool) -> list[int] | None:
        """Of each legal move in an unfinished game, unless that takes more than a moment."""
        shape, left = self._shape, self._shape.cells - position.ply
        if left < all_moves.FEWEST_CELLS or not (kernel := self._score_moves.get(budget)):
            return None
        arguments = *map(_words, bitboards(position)), left, bool(weak), self._scores.address
        self._make_room(budget)
        control = self._controls[0]
        is_done = run_here(lambda at: kernel(shape, at, *arguments), control, MOMENT_NODES, budget)
        # These nodes do not grow the table: unrelated easy positions are quickest in a small one.
        return self._scores.words[: len(position.legal_moves)].tolist() if is_done else None

    def _run(self, question: Callable[[int], int], nodes: int, budget: Budget) -> int:
        """A search that is cut short and started again loses little: the table has its work."""
        last_node = budget.nodes + nodes
        self._make_room(budget)
        score = run_here(question, self._controls[0], min(nodes, QUICK_NODES), budget)
        self._nodes += self._controls[0].nodes
        while score == search.ABORTED and budget.nodes < last_node and budget.remains():
            nodes = min(self._make_room(budget), last_node - budget.nodes)
            score = min(run_in_threads(question, self._controls, nodes, budget))
            self._nodes += sum(control.nodes for control in self._controls)
        return score

    def _make_room(self, budget: Budget) -> int:
        """Grow the shared table if that is due. Returns the nodes to search before asking again."""
        table = self._table
        may_grow = table.can_grow and budget.seconds_left > table.megabytes * GROWING_SECONDS_PER_MB
        if may_grow and self._nodes >= NODES_PER_BUCKET << table.index_bits:
            table.grow()
        for control in self._controls:
            _describe(control, EARLY_TABLE, table)
        return NODES_PER_BUCKET << table.index_bits if may_grow else budget.nodes_left


def _words(cells: int) -> tuple[int, int]:
    """As the signed 64-bit numbers that a kernel takes."""
    return _SIGNED_WORDS.unpack(cells.to_bytes(_SIGNED_WORDS.size, "little"))


def _describe(control: ControlBlock, word: int, table: TranspositionTable) -> None:
    control.words[word], control.words[word + 1] = table.address, table.index_bits


def narrow_bounds(ask: ScoreTest, known: Bounds, budget: Budget) -> Iterator[Bounds]:
    """Yield ever closer bounds, until they meet or the budget is spent."""
    central_nodes, credit = 0, {_highest: 0.0, _lowest: 0.0}
    while not known.exact and budget.remains():
        share, started = DECIDED_SHARE if known.result else UNDECIDED_SHARE, budget.nodes
        yield (known := known.meet(ask(_central(known), max(EASY_NODES, central_nodes // 2))))
        spent = budget.nodes - started
        central_nodes += spent
        for outer in credit if central_nodes >= EASY_NODES else ():
            credit[outer] += share * spent
            while credit[outer] >= 1 and outer(known) != _central(known) and budget.remains():
                started = budget.nodes
                yield (known := known.meet(ask(outer(known), int(credit[outer]))))
                credit[outer] -= budget.nodes - started


def _central(known: Bounds) -> int:
    return min(max(1, known.lower + 1), known.upper)


def _highest(known: Bounds) -> int:
    return max(known.upper + 1 - OUTER_STEP, _central(known))


def _lowest(known: Bounds) -> int:
    return min(known.lower + OUTER_STEP, _central(known))
