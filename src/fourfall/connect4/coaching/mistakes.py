"""The coach's words on a mistake: what it allowed, and what the better move would have gained."""

from fourfall.connect4.coaching import facts, tactics
from fourfall.connect4.coaching.advice import (
    MOST_GHOSTS,
    Advice,
    Basis,
    Verdicts,
    good_columns,
    quickest_win,
)
from fourfall.connect4.coaching.facts import SIDES, Fact
from fourfall.connect4.coaching.review import Grade, Judgement
from fourfall.connect4.coaching.strategies import strategy
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Cell
from fourfall.connect4.solving.verdict import Result


def on_mistake(before: Position, move: Judgement, verdicts: Verdicts, replies: Verdicts) -> Advice:
    """What a move allowed, as the `idea`; and the better move, as the `answer`.

    `verdicts` are of the columns before the move, and `replies` of those after it, if known.
    The `line` starts with the move itself.
    """
    gain_basis, gain, better, gain_cells = _gain(before, move, verdicts)
    harm_basis, harm, cells, line = _harm(before, move, replies, better)
    if gain_basis is harm_basis is Basis.FACT and line == (better,):
        harm = f"It lets {SIDES[before.turn.opponent]} take column {better + 1} first."
        cells = gain_cells
    if winning_columns(before, before.turn) and not move.refutation:
        harm_basis, harm, cells, line = Basis.AT_ONCE, "It misses a win at once.", gain_cells, ()
    basis = min(harm_basis, gain_basis, key=list(Basis).index)
    columns = (better, *(column for column in move.better if column != better))
    ghosts = (move.column, *line)[:MOST_GHOSTS]
    heading = move.grade.title()
    return Advice(before.turn, basis, heading, harm, gain, cells or gain_cells, columns, ghosts)


def _harm(
    before: Position, move: Judgement, replies: Verdicts, better: int
) -> tuple[Basis, str, frozenset[Cell], tuple[int, ...]]:
    after, them = before.play(move.column), SIDES[before.turn.opponent]

    def lets(
        basis: Basis, fact: Fact, line: tuple[int, ...]
    ) -> tuple[Basis, str, frozenset[Cell], tuple[int, ...]]:
        link = ", and then" if basis is Basis.STRATEGY else " and"
        return (
            basis,
            f"It lets {them} play column {line[0] + 1}{link} {fact.deed}.",
            fact.cells,
            line,
        )

    if line := move.refutation:
        return lets(Basis.TACTIC if line[1:] else Basis.AT_ONCE, facts.tactic(after, line), line)
    is_blunder = move.grade is Grade.BLUNDER
    wanted = Result.WIN if is_blunder else Result.DRAW
    right = [c for c in good_columns(after, replies) if replies[c].result is wanted]
    if move.column in right and (cells := facts.wasted_threat(before, move.column)):
        deed = "block the threat that was waiting there"
        return lets(Basis.FACT, Fact("waste", deed, cells), (move.column,))
    if found := strategy(after, right, must_win=is_blunder):
        return lets(Basis.STRATEGY, *found)
    instead = before.play(better)  # What the better move allows too is not what went wrong.
    anyway = {fact.deed for c in instead.legal_moves for fact in facts.threat_facts(instead, c)}
    for column in right:
        for fact in facts.threat_facts(after, column):
            if fact.deed not in anyway:
                return lets(Basis.FACT, fact, (column,))
    outcome = "win in the end" if is_blunder else "escape with a draw"
    return Basis.TOO_DEEP, f"It lets {them} {outcome}.", frozenset(), ()


def _gain(
    before: Position, move: Judgement, verdicts: Verdicts
) -> tuple[Basis, str, int, frozenset[Cell]]:
    def better(basis: Basis, column: int, fact: Fact) -> tuple[Basis, str, int, frozenset[Cell]]:
        return basis, f"Column {column + 1} was better, to {fact.deed}.", column, fact.cells

    if line := quickest_win(before, verdicts, move.better):
        return better(Basis.TACTIC, line[0], facts.tactic(before, line))
    best, nothing = move.better[0], frozenset[Cell]()
    if move.refutation and best not in winning_columns(before, before.turn.opponent):
        is_safe = not tactics.refutation(before, verdicts[best], best)
        deed = "avoided that" if is_safe else "held out longer"
        return Basis.TACTIC, f"Column {best + 1} would have {deed}.", best, nothing
    must_win = verdicts[best].result is Result.WIN
    if plan := strategy(before, list(move.better), must_win=must_win):
        return better(Basis.STRATEGY, plan[1][0], plan[0])
    if found := facts.telling_fact(before, move.better, [move.column]):
        return better(Basis.FACT, *found)
    words = f"Column {best + 1} was better, for a reason too deep for a simple rule."
    return Basis.TOO_DEEP, words, best, nothing
