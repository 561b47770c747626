"""`explain`: who wins, by which moves, and why, in terms that a player can use."""

from dataclasses import dataclass, field

from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.best_line import SHORTEST_RUN, Line, best_line, run_of
from fourfall.connect4.coaching.reasons import Reason, forced_block, forcing_win, proof_in
from fourfall.connect4.coaching.review import best_columns
from fourfall.connect4.game.diagram import SYMBOLS
from fourfall.connect4.game.position import Position
from fourfall.connect4.game.rules import STANDARD, Cell
from fourfall.connect4.solving.budget import Budget, Stop
from fourfall.connect4.solving.solver import Solver, checked, dispatcher_of, given_or_shared
from fourfall.connect4.solving.verdict import Verdict, verdict_from

USUAL_SECONDS = 2.0  # on boards other than 7x6
VERDICT_SHARE = 0.5  # of a limited time; the rest goes on the line
UNPROVEN_RUN = 9  # how far to look for forced moves when the solver has had no time to


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`reason` holds after the first `after` moves of `line`, and is never an estimate.

    `line` is best play to the end of the game. With no time for a proof it stops short and, if the
    verdict is not exact, is only an estimate. `cells` are those that `text` speaks of.
    """

    verdict: Verdict
    line: tuple[int, ...]
    reason: Reason | None
    after: int
    cells: frozenset[Cell]
    text: str
    _position: Position = field(repr=False)
    _found: Line = field(repr=False)


def explain(
    position: Position,
    *,
    solver: Solver | None = None,
    seconds: float | None = None,
    stop: Stop | None = None,
) -> Explanation:
    """Without `seconds`, it takes as long as it needs on 7x6, and two seconds on other boards."""
    if seconds is None and checked(position).rules != STANDARD:
        seconds = USUAL_SECONDS
    solver, budget = given_or_shared(solver), Budget(seconds, stop=stop)
    with dispatcher_of(solver).borrowed(budget) as dispatcher:
        known = [dispatcher.first_bounds(checked(position))]
        with budget.limited(share=VERDICT_SHARE):
            dispatcher.narrow([position], known, budget, weak=False)
        verdict = verdict_from(known[0], position)
        found = Line(())
        if verdict.score is not None:
            found = best_line(position, verdict.score, dispatcher, budget)
    if not found.moves and not position.outcome:
        found = _unproven_line(position, solver, budget, stop)
    if not found.proof and (block := forced_block(position)):
        found = found._replace(proof=block, after=0)
    return Explanation(
        verdict=verdict,
        line=found.moves,
        reason=found.proof.reason if found.proof else None,
        after=found.after if found.proof else len(found.moves),
        cells=found.proof.cells | found.proof.winning_cells if found.proof else frozenset(),
        text=sentences.explanation(position, verdict, found, SYMBOLS.__getitem__),
        _position=position,
        _found=found,
    )


def findings_of(explanation: Explanation) -> tuple[Position, Line]:
    """For the rest of this project, which words and draws an explanation in its own way."""
    return explanation._position, explanation._found


def _unproven_line(position: Position, solver: Solver, budget: Budget, stop: Stop | None) -> Line:
    """The reasons that need no search, and the move that looks best."""
    proof = proof_in(position)
    for plies in () if proof else range(SHORTEST_RUN - 2, UNPROVEN_RUN + 1, 2):
        if run := forcing_win(position, plies):
            return Line(run, run_of(position, run))
    verdicts = solver.analyze(position, seconds=max(budget.seconds_left, 0), stop=stop)
    middle = (position.rules.columns - 1) / 2
    return Line((min(best_columns(verdicts), key=lambda column: abs(column - middle)),), proof)
