"""The coach's words on the board as it stands: what to play, and what a mistake allowed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from fourfall.connect4.coaching import facts, tactics
from fourfall.connect4.coaching.facts import SIDES, Fact, landing, name_row
from fourfall.connect4.coaching.review import Grade, Judgement, best_columns
from fourfall.connect4.coaching.sentences import Namer, in_a_row, number
from fourfall.connect4.game.notation import name_columns
from fourfall.connect4.game.position import Position, line_through, winning_columns
from fourfall.connect4.game.rules import STANDARD, Cell, Player
from fourfall.connect4.solving.budget import StopSignal
from fourfall.connect4.solving.solver import Solver, checked, given_or_shared
from fourfall.connect4.solving.verdict import Result, Verdict

Verdicts = Mapping[int, Verdict]

MOST_GHOSTS = 7
USUAL_SECONDS = 2.0  # on boards other than 7x6
YOU, OTHER_SIDE = "you", "the other side"
WATCH_OUT, SAVE_THE_THREAT = "Watch out!", "Save the threat"
_KEEPS = {
    Result.WIN: "keeps the win",
    Result.DRAW: "holds the draw",
    None: "looks best, but that is only an estimate",
}


class Basis(StrEnum):
    """What advice rests on. The first that applies is taken."""

    AT_ONCE = "at_once"
    TACTIC = "tactic"
    STRATEGY = "strategy"
    FACT = "fact"
    TOO_DEEP = "too_deep"


@dataclass(frozen=True)
class Advice:
    """`idea` names no column, and `answer` does. Both have {first} and {second} for the sides.

    `cells` are to be marked and `line` drawn as ghosts. `columns` are the good ones, starting
    with the one that the words are about.
    """

    player: Player
    basis: Basis
    heading: str
    idea: str
    answer: str
    cells: frozenset[Cell]
    columns: tuple[int, ...]
    line: tuple[int, ...]

    @property
    def is_warning(self) -> bool:
        return self.heading in (WATCH_OUT, SAVE_THE_THREAT)

    @property
    def text(self) -> str:
        """To the player as "you"."""
        return self.to_player(OTHER_SIDE)

    def to_player(self, opponent: str, *, with_answer: bool = True) -> str:
        return self.words(lambda p: YOU if p is self.player else opponent, with_answer=with_answer)

    def words(self, name: Namer, *, with_answer: bool = True) -> str:
        text = f"{self.idea} {self.answer}" if with_answer else self.idea
        filled = text.strip().format(first=name(Player.FIRST), second=name(Player.SECOND))
        return ". ".join(part[:1].upper() + part[1:] for part in filled.split(". "))


def advise(
    position: Position,
    *,
    solver: Solver | None = None,
    seconds: float | None = None,
    stop: StopSignal | None = None,
) -> Advice:
    """Without `seconds`, it takes as long as it needs on 7x6, and two seconds on other boards."""
    if checked(position).rules != STANDARD and seconds is None:
        seconds = USUAL_SECONDS
    verdicts = given_or_shared(solver).analyze(position, seconds=seconds, stop=stop)
    return advice_from(position, verdicts)


def advice_from(position: Position, verdicts: Verdicts, best: int | None = None) -> Advice:
    """From the verdict of each column. `best` is one that is proven best, if not all are exact."""
    if outcome := position.outcome:
        words = "The board is full, so it is a draw."
        if outcome.winner:
            words = f"{SIDES[outcome.winner]} made {in_a_row(position.rules)}."
        return Advice(position.turn, Basis.AT_ONCE, "Game over", words, "", outcome.cells, (), ())
    coach = _Coach(position, verdicts, best)
    return coach.at_once() or coach.attack() or coach.danger() or coach.plan()


def _good_columns(position: Position, verdicts: Verdicts) -> tuple[int, ...]:
    """The best from the middle outwards, then those that win too, but later."""
    middle = (position.rules.columns - 1) / 2
    best = sorted(best_columns(verdicts), key=lambda column: abs(column - middle))
    slower = [c for c, v in verdicts.items() if v.result is Result.WIN and c not in best]
    return (*best, *sorted(slower, key=lambda column: -(verdicts[column].score or 0)))


def _is_as_good(column: int, best: int, verdicts: Verdicts) -> bool:
    one, ideal = verdicts[column], verdicts[best]
    return one.result is ideal.result and (one.result is not Result.LOSS or one == ideal)


class _Coach:
    def __init__(self, position: Position, verdicts: Verdicts, best: int | None) -> None:
        self._position, self._verdicts = position, verdicts
        self._us, self._them = SIDES[position.turn], SIDES[position.turn.opponent]
        lines = {c: tactics.refutation(position, verdict, c) for c, verdict in verdicts.items()}
        self._losers = {column: line for column, line in lines.items() if line}
        longest = max(map(len, lines.values()))
        sound = [c for c in lines if not lines[c]] or [c for c in lines if len(lines[c]) == longest]
        self._good = _good_columns(position, {column: verdicts[column] for column in sound})
        if best is not None:
            self._good = (best, *(c for c in sound if c != best and _is_as_good(c, best, verdicts)))
        self._worse = [column for column in sound if column not in self._good]

    def at_once(self) -> Advice | None:
        position, goal = self._position, in_a_row(self._position.rules)
        if wins := winning_columns(position, position.turn):
            cells = line_through(position, wins[0], position.turn)
            idea = f"{self._us} can make {goal} right now."
            return self._advice(Basis.AT_ONCE, "A win!", idea, wins[0], cells)
        them = position.turn.opponent
        if not (blocks := winning_columns(position, them)):
            return None
        cells = frozenset(cell for c in blocks for cell in line_through(position, c, them))
        idea = f"{self._them} can make {goal} next, so {self._us} must block it."
        if len(blocks) > 1:
            idea = (
                f"{self._them} can win in more than one place, and {self._us} can block only one."
            )
        return self._advice(Basis.AT_ONCE, WATCH_OUT, idea, blocks[0], cells)

    def attack(self) -> Advice | None:
        if not (line := _quickest_win(self._position, self._verdicts, self._good)):
            return None
        fact = facts.tactic(self._position, line)
        idea = f"{self._us} can {fact.deed}."
        advice = self._advice(Basis.TACTIC, "A chance to win!", idea, line[0], fact.cells)
        return replace(advice, line=line, answer=f"Start in column {line[0] + 1}.")

    def danger(self) -> Advice | None:
        """If other columns go wrong more slowly, a second sentence helps to choose."""
        if not self._losers:
            return None
        warnings = [warning for warning in (self._trap(), self._deadly_columns()) if warning]
        plan, column = self.plan(), self._good[0]
        if self._worse and plan.basis is not Basis.TOO_DEEP:
            column = plan.columns[0]  # Its cell is no danger, so it is not marked as one.
            warnings[1:] = [(plan.idea, plan.cells - {landing(self._position, column)})]
        idea = " ".join(words for words, _ in warnings)
        cells = frozenset(cell for _, marked in warnings for cell in marked)
        advice = self._advice(Basis.TACTIC, WATCH_OUT, idea, column, cells)
        return advice if plan.idea in idea else replace(advice, answer=self._choice(self._good))

    def plan(self) -> Advice:
        position, good = self._position, self._good
        must_win = self._verdicts[good[0]].result is Result.WIN
        for column in good:
            if fact := facts.strategy(position, column, must_win=must_win):
                idea = f"After the right move, {self._us} can {fact.deed}."
                return self._advice(Basis.STRATEGY, "A plan", idea, column, fact.cells)
        if found := self._telling_fact():
            column, fact = found
            idea = f"{self._us} can {fact.deed}."
            return self._advice(Basis.FACT, "An idea", idea, column, fact.cells)
        for column in self._worse:
            if cells := facts.wasted_threat(position, column):
                idea = f"Playing just under the marked threat lets {self._them} block it."
                return self._advice(Basis.FACT, SAVE_THE_THREAT, idea, good[0], cells)
        idea = "The reason lies too deep for a simple rule."
        if self._verdicts[good[0]].result is None:
            idea = "There was no time to prove the best move."
        elif not self._worse and not self._losers:
            idea = "Every column leads to the same result with best play."
        advice = self._advice(Basis.TOO_DEEP, "No simple rule", idea, good[0], frozenset())
        return replace(advice, answer=self._choice(self._good))

    def _telling_fact(self) -> tuple[int, Fact] | None:
        position, worse = self._position, self._worse
        for column in self._good:
            if fact := facts.telling_fact(position, column, worse):
                return column, fact
        shared = {fact.deed for other in worse for fact in facts.threat_facts(position, other)}
        own = ((c, fact) for c in self._good for fact in facts.threat_facts(position, c))
        return next(((c, fact) for c, fact in own if fact.deed not in shared), None)

    def _deadly_columns(self) -> tuple[str, frozenset[Cell]] | None:
        if not (columns := [column for column, line in self._losers.items() if len(line) == 1]):
            return None
        lines = (facts.tactic(self._position.play(column), [column]) for column in columns)
        cells = frozenset(cell for fact in lines for cell in fact.cells)
        return f"A disc in {name_columns(columns)} lets {self._them} win on top of it.", cells

    def _trap(self) -> tuple[str, frozenset[Cell]] | None:
        position, them = self._position, self._them
        if not (traps := {c: line for c, line in self._losers.items() if len(line) > 1}):
            return None
        starts = Counter(line[0] for line in traps.values())
        column = min(traps, key=lambda c: (len(traps[c]), -starts[traps[c][0]]))
        fact = facts.tactic(position.play(column), traps[column])
        if (row := _open_row(position, fact)) is not None:
            count = number(position.rules.connect - 2)
            return f"{them} has {count} in {name_row(row)}, with room on both sides.", fact.cells
        if len(self._losers) == len(self._verdicts):
            longest = max(self._losers, key=lambda c: len(self._losers[c]))
            fact = facts.tactic(position.play(longest), self._losers[longest])
            return f"Even the best move lets {them} {fact.deed}.", fact.cells
        if traps[column][0] == column or len(traps) == 1:
            return f"A disc in column {column + 1} lets {them} {fact.deed}.", fact.cells
        return f"A wrong move lets {them} {fact.deed}.", fact.cells

    def _choice(self, chosen: Sequence[int]) -> str:
        verdict, columns = self._verdicts[chosen[0]], name_columns(chosen)
        if verdict.result is Result.LOSS:
            return f"{columns} {'holds out longest' if verdict.exact else 'is worth a try'}."
        return f"{columns} {_KEEPS[verdict.result]}."

    def _advice(
        self, basis: Basis, heading: str, idea: str, column: int, cells: frozenset[Cell]
    ) -> Advice:
        columns = (column, *(other for other in self._good if other != column))
        answer = f"Play column {column + 1}."
        result = self._verdicts[column].result
        if basis is not Basis.AT_ONCE and result in (None, Result.LOSS):
            answer = self._choice([column])
        return Advice(self._position.turn, basis, heading, idea, answer, cells, columns, (column,))


def _quickest_win(position: Position, verdicts: Verdicts, among: Sequence[int]) -> tuple[int, ...]:
    lines = (tactics.quick_win(position, verdicts[column], column) for column in among)
    return next(filter(None, lines), ())


def _open_row(position: Position, trap: Fact) -> int | None:
    """The row of the open two, if that is the trap: one more disc leaves both ends to block."""
    rows = {row for _, row in trap.cells}
    empty = [cell for cell in trap.cells if not position[cell]]
    is_open = all(landing(position, cell[0]) == cell for cell in empty)
    connect = position.rules.connect
    is_two = len(trap.cells) == connect + 1 and len(trap.cells) - len(empty) == connect - 2 > 0
    return rows.pop() if len(rows) == 1 and is_open and is_two else None


def on_mistake(before: Position, move: Judgement, verdicts: Verdicts, replies: Verdicts) -> Advice:
    """What a move allowed, as the `idea`; and the better move, as the `answer`.

    `verdicts` are of the columns before the move, and `replies` of those after it, if known.
    The `line` starts with the move itself.
    """
    harm_basis, harm, cells, line = _harm(before, move, replies)
    choices = sorted(move.better, key=lambda column: (column,) != line)
    gain_basis, gain, better, gain_cells = _gain(before, move, verdicts, choices)
    if harm_basis is gain_basis is Basis.FACT and line == (better,):
        harm = f"It lets {SIDES[before.turn.opponent]} take column {better + 1} first."
        cells = gain_cells
    basis = min(harm_basis, gain_basis, key=list(Basis).index)
    columns = (better, *(column for column in move.better if column != better))
    ghosts = (move.column, *line)[:MOST_GHOSTS]
    heading = move.grade.title()
    return Advice(before.turn, basis, heading, harm, gain, cells or gain_cells, columns, ghosts)


def _harm(
    before: Position, move: Judgement, replies: Verdicts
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
    right = [c for c in _good_columns(after, replies) if replies[c].result is wanted]
    wrong = [column for column in replies if column not in right]
    if move.column in right and (cells := facts.wasted_threat(before, move.column)):
        deed = "block the threat that was waiting there"
        return lets(Basis.FACT, Fact("waste", deed, cells), (move.column,))
    for column in right:
        if fact := facts.strategy(after, column, must_win=is_blunder):
            return lets(Basis.STRATEGY, fact, (column,))
    for column in right:
        if fact := next(facts.threat_facts(after, column), None):
            return lets(Basis.FACT, fact, (column,))
    for column in right:
        if wrong and (fact := facts.line_fact(after, column, wrong)):
            return lets(Basis.FACT, fact, (column,))
    outcome = "win in the end" if is_blunder else "escape with a draw"
    return Basis.TOO_DEEP, f"It lets {them} {outcome}.", frozenset(), ()


def _gain(
    before: Position, move: Judgement, verdicts: Verdicts, choices: Sequence[int]
) -> tuple[Basis, str, int, frozenset[Cell]]:
    def better(basis: Basis, column: int, fact: Fact) -> tuple[Basis, str, int, frozenset[Cell]]:
        return basis, f"Column {column + 1} was better, to {fact.deed}.", column, fact.cells

    if line := _quickest_win(before, verdicts, move.better):
        return better(Basis.TACTIC, line[0], facts.tactic(before, line))
    best, nothing = move.better[0], frozenset[Cell]()
    if move.refutation and best not in winning_columns(before, before.turn.opponent):
        is_safe = not tactics.refutation(before, verdicts[best], best)
        deed = "avoided that" if is_safe else "held out longer"
        return Basis.TACTIC, f"Column {best + 1} would have {deed}.", best, nothing
    for column in choices:
        must_win = verdicts[column].result is Result.WIN
        if fact := facts.strategy(before, column, must_win=must_win):
            return better(Basis.STRATEGY, column, fact)
    for column in choices:
        if fact := facts.telling_fact(before, column, [move.column]):
            return better(Basis.FACT, column, fact)
    words = f"Column {best + 1} was better, for a reason too deep for a simple rule."
    return Basis.TOO_DEEP, words, best, nothing
