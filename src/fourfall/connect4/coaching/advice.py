"""The coach's words on the board as it stands: what to look for, and what to play."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from fourfall._support.searching import StopSignal
from fourfall.connect4.coaching import facts, tactics
from fourfall.connect4.coaching.facts import SIDES, Fact, landing, name_row
from fourfall.connect4.coaching.review import best_columns
from fourfall.connect4.coaching.sentences import FULL_BOARD, Namer, in_a_row, number
from fourfall.connect4.coaching.strategies import strategy
from fourfall.connect4.game.notation import name_columns
from fourfall.connect4.game.position import Position, line_through, winning_columns
from fourfall.connect4.game.rules import STANDARD, Cell, Player
from fourfall.connect4.solving.solver import Solver, checked, given_or_shared
from fourfall.connect4.solving.verdict import Result, Verdict

Verdicts = Mapping[int, Verdict]

MOST_GHOSTS = 7
USUAL_SECONDS = 2.0  # on boards other than 7x6
YOU, OTHER_SIDE = "you", "the other side"
WATCH_OUT = "Watch out!"
SHORTLIST = 3  # how many columns are left to choose from, where no reason rules the others out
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
    """`idea` names no good column, and `answer` does. {first} and {second} stand for the sides.

    `cells` are to be marked and `line` drawn as ghosts. `columns` are the good ones, starting
    with the one that the words are about. Of the cells, `clues` go with the idea alone, and
    `hostile` are those that serve the other side. The idea warns against the `unsafe` columns.
    """

    player: Player
    basis: Basis
    heading: str
    idea: str
    answer: str
    cells: frozenset[Cell]
    columns: tuple[int, ...]
    line: tuple[int, ...]
    clues: frozenset[Cell] = frozenset()
    hostile: frozenset[Cell] = frozenset()
    unsafe: frozenset[int] = frozenset()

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
        words = FULL_BOARD
        if outcome.winner:
            words = f"{SIDES[outcome.winner]} made {in_a_row(position.rules)}."
        return Advice(position.turn, Basis.AT_ONCE, "Game over", words, "", outcome.cells, (), ())
    coach = _Coach(position, verdicts, best)
    return coach.at_once() or coach.attack() or coach.plan()


def good_columns(position: Position, verdicts: Verdicts) -> tuple[int, ...]:
    """The best from the middle outwards, then those that win too, but later."""
    middle = (position.rules.columns - 1) / 2
    best = sorted(best_columns(verdicts), key=lambda column: abs(column - middle))
    slower = [c for c, v in verdicts.items() if v.result is Result.WIN and c not in best]
    return (*best, *sorted(slower, key=lambda column: -(verdicts[column].score or 0)))


def _is_as_good(column: int, best: int, verdicts: Verdicts) -> bool:
    one, ideal = verdicts[column], verdicts[best]
    return one.result is ideal.result and (one.result is not Result.LOSS or one == ideal)


class _Remark(NamedTuple):
    """One sentence of an idea. A warning rules `columns` out; other remarks lead to a `line`."""

    basis: Basis
    words: str
    cells: frozenset[Cell] = frozenset()
    hostile: frozenset[Cell] = frozenset()
    columns: frozenset[int] = frozenset()
    line: tuple[int, ...] = ()
    is_enough: bool = False  # a second idea would only distract from this warning


def _danger(words: str, cells: frozenset[Cell], columns: Iterable[int]) -> _Remark:
    return _Remark(Basis.TACTIC, words, cells, cells, frozenset(columns))


class _Coach:
    def __init__(self, position: Position, verdicts: Verdicts, best: int | None) -> None:
        self._position, self._verdicts = position, verdicts
        self._us, self._them = SIDES[position.turn], SIDES[position.turn.opponent]
        lines = {c: tactics.refutation(position, verdict, c) for c, verdict in verdicts.items()}
        self._losers = {column: line for column, line in lines.items() if line}
        longest = max(map(len, lines.values()))
        sound = [c for c in lines if not lines[c]] or [c for c in lines if len(lines[c]) == longest]
        self._good = good_columns(position, {column: verdicts[column] for column in sound})
        if best is not None:
            self._good = (best, *(c for c in sound if c != best and _is_as_good(c, best, verdicts)))
        self._worse = [column for column in verdicts if column not in self._good]
        self._result = verdicts[self._good[0]].result
        proven = {Result.WIN: (Result.DRAW, Result.LOSS), Result.DRAW: (Result.LOSS,)}
        lesser = proven.get(self._result, ()) if self._result else ()
        self._wrong = [column for column in self._worse if verdicts[column].result in lesser]

    def at_once(self) -> Advice | None:
        position, goal = self._position, in_a_row(self._position.rules)
        if wins := winning_columns(position, position.turn):
            cells = line_through(position, wins[0], position.turn)
            idea = f"{self._us} can make {goal} right now."
            return self._advice("A win!", [], _Remark(Basis.AT_ONCE, idea, cells, line=(wins[0],)))
        them = position.turn.opponent
        if not (blocks := winning_columns(position, them)):
            return None
        cells = frozenset(cell for c in blocks for cell in line_through(position, c, them))
        idea = f"{self._them} can make {goal} next, so {self._us} must block it."
        if len(blocks) > 1:
            idea = (
                f"{self._them} can win in more than one place, and {self._us} can block only one."
            )
        block = _Remark(Basis.AT_ONCE, idea, cells, cells, line=(blocks[0],))
        return replace(self._advice(WATCH_OUT, [], block), clues=cells)

    def attack(self) -> Advice | None:
        if not (line := quickest_win(self._position, self._verdicts, self._good)):
            return None
        fact = facts.tactic(self._position, line)
        win = _Remark(Basis.TACTIC, f"{self._us} can {fact.deed}.", fact.cells, line=line)
        advice = self._advice("A chance to win!", [], win)
        return replace(advice, answer=f"Start in column {line[0] + 1}.")

    def plan(self) -> Advice:
        """At most two sentences: what to keep away from, and what to look for in the rest."""
        dangers = [danger for danger in (self._trap(), self._deadly_columns()) if danger]
        if not dangers and (aim := self._strategy()):
            return self._advice("A plan", [], aim)
        warnings = [*dangers, *filter(None, [self._gift()])][:2]
        rest = [c for c in self._worse if not warnings or c not in warnings[0].columns]
        aim = None
        has_room = len(dangers) < 2 and not any(danger.is_enough for danger in dangers)
        if has_room and any(map(self._is_known_worse, rest)):
            aim = (self._strategy() if dangers else None) or self._telling_fact(rest)
        if aim:
            warnings = warnings[:1]
        has_clue = aim and (self._discs(aim.cells) or not self._position.ply)
        if len(warnings) + bool(aim) < 2 and not has_clue:
            warnings += filter(None, [self._shortlist(warnings)])
        if aim or (warnings and warnings[0].basis is not Basis.TOO_DEEP):
            return self._advice(WATCH_OUT if dangers else "An idea", warnings, aim)
        idea = "The reason lies too deep for a simple rule."
        if self._result is None:
            idea = "There was no time to prove the best move."
        elif not self._worse:
            idea = "Every column leads to the same result with best play."
        return self._advice("No simple rule", [_Remark(Basis.TOO_DEEP, idea), *warnings], None)

    def _is_known_worse(self, column: int) -> bool:
        """A column that was not searched to the end may be as good as the best."""
        return self._result is None or column in self._wrong or self._verdicts[column].exact

    def _strategy(self) -> _Remark | None:
        if self._result is Result.LOSS:
            return None
        found = strategy(self._position, list(self._good), must_win=self._result is Result.WIN)
        if not found:
            return None
        fact, line = found
        words = f"With the right move, {self._us} can {fact.deed}."
        return _Remark(Basis.STRATEGY, words, fact.cells, line=line)

    def _telling_fact(self, worse: list[int]) -> _Remark | None:
        if not (found := facts.telling_fact(self._position, self._good, worse)):
            return None
        column, fact = found
        words = f"Try to {fact.deed}."
        return _Remark(Basis.FACT, words, fact.cells, fact.hostile, line=(column,))

    def _gift(self) -> _Remark | None:
        """What the other side gets on top of some wrong columns, and on top of no other."""
        position = self._position
        given: dict[str, dict[int, Fact]] = {}
        for column in self._verdicts.keys() - self._losers.keys():
            for fact in facts.gifts(position, column):
                given.setdefault(fact.deed, {})[column] = fact
        telling = [d for d, at in given.items() if at.keys() <= set(self._wrong)]
        if not (telling := [deed for deed in telling if self._leaves_a_choice(given[deed])]):
            return None
        deed = max(telling, key=lambda deed: len(given[deed]))
        columns = sorted(given[deed])
        words = f"A disc in {name_columns(columns)} lets {self._them} play on top and {deed}."
        if (fact := given[deed][columns[0]]).kind == "waste":
            cells = frozenset(cell for each in given[deed].values() for cell in each.cells)
            return _Remark(Basis.FACT, words, cells, columns=frozenset(columns))
        above = frozenset((column, position.height(column) + 1) for column in columns)
        shown = above | (self._discs(fact.cells) if len(columns) == 1 else frozenset())
        return _Remark(Basis.FACT, words, shown, above, frozenset(columns))

    def _shortlist(self, warnings: list[_Remark]) -> _Remark | None:
        """Rule out the worst of the wrong columns, but leave the player a real choice."""
        named = {column for warning in warnings for column in warning.columns}
        wrong = [column for column in self._wrong if column not in named]
        wrong.sort(key=lambda column: self._verdicts[column].estimate)
        spare = min(len(self._verdicts) - len(named) - SHORTLIST, len(wrong) - 1)
        if spare <= 0:
            return None
        columns = sorted(wrong[:spare])
        harm = "lets the win go" if self._result is Result.WIN else "loses in the end"
        words = f"A disc in {name_columns(columns)} {harm}."
        return _Remark(Basis.TOO_DEEP, words, columns=frozenset(columns))

    def _leaves_a_choice(self, columns: Iterable[int]) -> bool:
        return len(self._verdicts.keys() - set(columns)) > 1

    def _deadly_columns(self) -> _Remark | None:
        if not (columns := [column for column, line in self._losers.items() if len(line) == 1]):
            return None
        lines = (facts.tactic(self._position.play(column), [column]) for column in columns)
        cells = frozenset(cell for fact in lines for cell in fact.cells)
        words = f"A disc in {name_columns(columns)} lets {self._them} win on top of it."
        return _danger(words, cells, columns)

    def _trap(self) -> _Remark | None:
        position, them = self._position, self._them
        if not (traps := {c: line for c, line in self._losers.items() if len(line) > 1}):
            return None
        wins = {column: facts.tactic(position.play(column), traps[column]) for column in traps}
        starts = Counter(line[0] for line in traps.values())
        fact = wins[min(traps, key=lambda c: (len(traps[c]), -starts[traps[c][0]]))]
        if (row := _open_row(position, fact)) is not None:
            count = number(position.rules.connect - 2)
            words = f"{them} has {count} in {name_row(row)}, with room on both sides."
            return _danger(words, fact.cells, traps)._replace(is_enough=True)
        if len(self._losers) == len(self._verdicts):
            fact = wins[max(traps, key=lambda column: len(traps[column]))]
            return _danger(f"Even the best move lets {them} {fact.deed}.", fact.cells, self._losers)
        alike = [column for column in traps if wins[column].deed == fact.deed]
        if self._leaves_a_choice(alike):
            words = f"A disc in {name_columns(alike)} lets {them} {fact.deed}."
            safe = {landing(position, column) for column in self._good}  # A mark says "not here".
            return _danger(words, fact.cells - safe, alike)
        return _danger(f"A wrong move lets {them} {fact.deed}.", fact.cells, traps)

    def _choice(self, chosen: Sequence[int]) -> str:
        verdict, columns = self._verdicts[chosen[0]], name_columns(chosen)
        if verdict.result is Result.LOSS:
            return f"{columns} {'holds out longest' if verdict.exact else 'is worth a try'}."
        return f"{columns} {_KEEPS[verdict.result]}."

    def _discs(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset(cell for cell in cells if self._position[cell])

    def _advice(self, heading: str, warnings: list[_Remark], aim: _Remark | None) -> Advice:
        """The clues leave out the empty cells of the aim, which would give its column away."""
        remarks = [*warnings, aim] if aim else warnings
        line = aim.line if aim else self._good[:1]
        basis = min((remark.basis for remark in remarks), key=list(Basis).index)
        answer = self._choice(line[:1] if aim else self._good)
        if aim and (basis is Basis.AT_ONCE or self._result in (Result.WIN, Result.DRAW)):
            answer = f"Play column {line[0] + 1}."
        clues = frozenset(cell for warning in warnings for cell in warning.cells)
        if aim:  # Its cell is no danger, so it is not marked as one.
            clues = clues - {landing(self._position, line[0])} | self._discs(aim.cells)
        return Advice(
            self._position.turn,
            basis,
            heading,
            " ".join(remark.words for remark in remarks),
            answer,
            frozenset(cell for remark in remarks for cell in remark.cells),
            (line[0], *(other for other in self._good if other != line[0])),
            line,
            clues,
            frozenset(cell for remark in remarks for cell in remark.hostile),
            frozenset(column for warning in warnings for column in warning.columns),
        )


def quickest_win(position: Position, verdicts: Verdicts, among: Sequence[int]) -> tuple[int, ...]:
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
