"""Find a line of best play. Among equally good moves, it prefers those that reach a reason."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from fourfall.connect4.coaching.reasons import Proof, Reason, forcing_win, proof_in
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Cell
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.dispatcher import Dispatcher
from fourfall.connect4.solving.verdict import Bounds, verdict_from

# Proving every good move is slow early in a game, so one is enough until this few cells remain.
BRANCHING_CELLS, MOST_LINES = 27, 4
# A run of forced moves is at least this long. A shorter one is simply two threats.
SHORTEST_RUN, LONGEST_RUN = 5, 15


class BestLine(NamedTuple):
    """Best play. `proof` holds `after` that many `moves`, which end early only if time ran out."""

    moves: tuple[int, ...]
    proof: Proof | None = None
    after: int = 0


class _LineStep(NamedTuple):
    moves: tuple[int, ...]
    position: Position
    score: int  # for the side to move


def best_line(position: Position, score: int, dispatcher: Dispatcher, budget: Budget) -> BestLine:
    finder = _LineFinder(dispatcher, budget)
    steps = [_LineStep((), position, score)]
    while not steps[0].position.outcome:
        for step in steps:
            if line := finder.settled(step):
                return line
        if not (following := finder.next_steps(steps)):
            break
        steps = following
    return BestLine(steps[0].moves)


def forcing_proof(position: Position, moves: tuple[int, ...]) -> Proof:
    """The proof that these forcing moves win."""
    end, cells = position, set[Cell]()
    for column in moves:
        cells.add((column, end.height(column)))
        end = end.play(column)
    line = end.outcome.cells if end.outcome else frozenset[Cell]()
    return Proof(Reason.FORCED_MOVES, position.turn, frozenset(cells), line)


def plain_moves(position: Position) -> Sequence[int]:
    """The win that a reason names, or else the blocks, or else every move."""
    wins = winning_columns(position, position.turn)
    return wins[:1] or winning_columns(position, position.turn.opponent) or position.legal_moves


@dataclass
class _LineFinder:
    dispatcher: Dispatcher
    budget: Budget

    def settled(self, step: _LineStep) -> BestLine | None:
        """The whole line through a step, if a reason holds there."""
        plies = verdict_from(Bounds.exactly(step.score), step.position).plies or 0
        is_run = step.score > 0 and SHORTEST_RUN <= plies <= LONGEST_RUN
        if is_run and (run := forcing_win(step.position, plies, self.budget.remains)):
            return BestLine(step.moves + run, forcing_proof(step.position, run), len(step.moves))
        if proof := _proof_of_result(step):
            return BestLine(self._to_the_end(step), proof, len(step.moves))
        return None

    def next_steps(self, steps: list[_LineStep]) -> list[_LineStep]:
        """Good moves from these steps. If any reach a reason, only the one with the simplest."""
        children = list({c.position: c for step in steps for c in _children(step)}.values())
        exceptions = {
            c: len(proof.spare_columns) for c in children if (proof := _proof_of_result(c))
        }
        for child in sorted(exceptions, key=exceptions.__getitem__):
            if self._is_best(child):
                return [child]
        position = steps[0].position
        wanted = MOST_LINES if position.rules.cells - position.ply <= BRANCHING_CELLS else 1
        return list(islice(self._best_of(children), wanted))

    def _to_the_end(self, step: _LineStep) -> tuple[int, ...]:
        while child := next(self._best_of(_children(step)), None):
            step = child
        return step.moves

    def _best_of(self, children: Iterable[_LineStep]) -> Iterator[_LineStep]:
        """Those that the book knows come first, since they take no search."""
        first_bounds = self.dispatcher.first_bounds
        ordered = sorted(
            children, key=lambda child: first_bounds(child.position).upper > child.score
        )
        return filter(self._is_best, ordered)

    def _is_best(self, child: _LineStep) -> bool:
        """No move is better than the best, so it is enough to show that this one is no worse."""
        if not self.budget.remains():
            return self.dispatcher.first_bounds(child.position).upper <= child.score
        return bool(self.dispatcher.is_at_most(child.position, child.score, self.budget))


def _children(step: _LineStep) -> Iterator[_LineStep]:
    """Each scored as if it were best play: first on top of the last disc, then from the centre."""
    middle, last = (step.position.rules.columns - 1) / 2, step.moves[-1:]
    for column in sorted(plain_moves(step.position), key=lambda c: ((c,) != last, abs(c - middle))):
        yield _LineStep((*step.moves, column), step.position.play(column), -step.score)


def _proof_of_result(step: _LineStep) -> Proof | None:
    """A way to hold the draw does not explain a win."""
    proof = proof_in(step.position)
    return proof if proof and bool(proof.winning_cells) == bool(step.score) else None
