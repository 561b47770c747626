"""`explain`: who wins, by which moves, and why, in terms that a player can use."""

from dataclasses import dataclass, field

from fourfall._support.searching import StopSignal
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.advice import USUAL_SECONDS, Advice, advice_from
from fourfall.connect4.coaching.best_line import BestLine, best_line, forcing_proof, plain_moves
from fourfall.connect4.coaching.reasons import Proof, Reason, forced_block, forcing_win, proof_in
from fourfall.connect4.coaching.review import best_columns
from fourfall.connect4.game.diagram import SYMBOLS
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import STANDARD, Cell
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.dispatcher import Dispatcher
from fourfall.connect4.solving.solver import Solver, checked, given_or_shared
from fourfall.connect4.solving.verdict import Bounds, Result, Verdict, verdict_from

COMPARING_NODES = 600_000  # for telling the other columns from the best one
VERDICT_SHARE = 0.5  # of a limited time; the rest goes on the line
# When the solver has had no time, forced moves are still looked for: this far, and this long.
UNPROVEN_RUN, RUN_SECONDS = 9, 0.03


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`reason` holds after the first `after` moves of `line`, and is never an estimate.

    `line` is best play to the end of the game. If time runs out, it may stop short and is only an
    estimate. `reason_text` puts the reason into words, and `cells` are those that it speaks of.

    `text` is the `advice`, which is about the board as it stands.
    """

    verdict: Verdict
    line: tuple[int, ...]
    reason: Reason | None
    after: int
    cells: frozenset[Cell]
    text: str
    reason_text: str
    advice: Advice = field(repr=False)
    position: Position = field(repr=False)
    best_line: BestLine = field(repr=False)


def explain(
    position: Position,
    *,
    solver: Solver | None = None,
    seconds: float | None = None,
    stop: StopSignal | None = None,
) -> Explanation:
    """Without `seconds`, it takes as long as it needs on 7x6, and two seconds on other boards."""
    if checked(position).rules != STANDARD and seconds is None:
        seconds = USUAL_SECONDS
    return explain_within(position, given_or_shared(solver), Budget(seconds, stop=stop))


def explain_within(position: Position, solver: Solver, budget: Budget) -> Explanation:
    with solver.dispatcher.borrowed(budget) as dispatcher:
        known = [dispatcher.first_bounds(position)]
        with budget.limited(share=VERDICT_SHARE):
            dispatcher.narrow([position], known, budget, weak=False)
        bounds, found = known[0], BestLine(())
        if bounds.exact:
            found = best_line(position, bounds.lower, dispatcher, budget)
        best = found.moves[0] if found.moves else None
        if not found.moves and not position.outcome:
            found = _unproven_line(position, dispatcher, budget)
            bounds = bounds.meet(_proven_by(found.proof, position))
        verdicts = _column_verdicts(position, dispatcher, budget)
    if best is not None:
        verdicts[best] = verdict_from(bounds, position)
    advice = advice_from(position, verdicts, best)
    is_won = bounds.result in (Result.WIN, Result.LOSS)
    if is_won and found.proof and not found.proof.winning_cells:
        found = BestLine(found.moves)  # a way to hold the draw does not explain a win
    if not found.proof and (block := forced_block(position)):
        found = BestLine(found.moves, block)
    verdict = verdict_from(bounds, position)
    return Explanation(
        verdict=verdict,
        line=found.moves,
        reason=found.proof.reason if found.proof else None,
        after=found.after if found.proof else len(found.moves),
        cells=_cells(position, found.proof),
        text=advice.words(SYMBOLS.__getitem__),
        advice=advice,
        reason_text=sentences.explanation(position, verdict, found, SYMBOLS.__getitem__),
        position=position,
        best_line=found,
    )


def _column_verdicts(
    position: Position, dispatcher: Dispatcher, budget: Budget
) -> dict[int, Verdict]:
    """The result of each column, as far as a short search proves it."""
    children = [position.play(column) for column in position.legal_moves]
    known = [dispatcher.first_bounds(child) for child in children]
    with budget.limited(nodes=COMPARING_NODES):
        dispatcher.narrow(children, known, budget, weak=True)
    pairs = zip(position.legal_moves, known, strict=True)
    return {column: verdict_from(bounds.negated(), position) for column, bounds in pairs}


def _cells(position: Position, proof: Proof | None) -> frozenset[Cell]:
    if outcome := position.outcome:
        return outcome.cells
    return proof.cells | proof.winning_cells if proof else frozenset()


def _unproven_line(position: Position, dispatcher: Dispatcher, budget: Budget) -> BestLine:
    """The reasons that need no solver, and the move that looks best."""
    if not (proof := proof_in(position)):
        has_time = Budget(RUN_SECONDS).remains
        for plies in range(3, UNPROVEN_RUN + 1, 2):
            if run := forcing_win(position, plies, has_time):
                return BestLine(run, forcing_proof(position, run))
    return BestLine((_likeliest_move(position, dispatcher, budget),), proof)


def _likeliest_move(position: Position, dispatcher: Dispatcher, budget: Budget) -> int:
    columns = plain_moves(position)
    if len(columns) == 1:
        return columns[0]
    them = position.turn.opponent
    columns = [c for c in columns if not winning_columns(position.play(c), them)] or columns
    children = [position.play(column) for column in columns]
    known = [dispatcher.first_bounds(child) for child in children]
    dispatcher.narrow(children, known, budget, weak=False)
    verdicts = {c: verdict_from(b.negated(), position) for c, b in zip(columns, known, strict=True)}
    middle = (position.rules.columns - 1) / 2
    return min(best_columns(verdicts), key=lambda column: abs(column - middle))


def _proven_by(proof: Proof | None, position: Position) -> Bounds:
    """A reason proves a win or at least a draw, even where the solver had no time to."""
    if not proof:
        return Bounds()
    bounds = Bounds(lower=1 if proof.winning_cells else 0)
    return bounds if proof.player is position.turn else bounds.negated()
