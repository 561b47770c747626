"""Measure an agent's moves against perfect play, on positions that are the same for every agent."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fourfall._support.levels import Level
from fourfall.arena.process import ForfeitError
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Rules
from fourfall.connect4.opponents import Chooser, Computer
from fourfall.connect4.solving.verdict import BEYOND_ANY_SCORE, SIGNS, Result, Verdict

PHASES = ("opening", "middle", "ending")  # a third of the cells each
PLAYERS = (Level.NOVICE, Level.CASUAL)  # whose games the positions come from
FIRST_PLY = 2
TRIES_PER_POSITION, FIRST_TRIES = 20, 12  # before a phase is given up

Analyse = Callable[[Position], Mapping[int, Verdict]]


class Question(NamedTuple):
    """Every move's score is proven, and some move would throw the result away."""

    position: Position
    verdicts: Mapping[int, Verdict]

    @property
    def best(self) -> list[int]:
        top = max(map(self.score_of, self.verdicts))
        return [column for column in self.verdicts if self.score_of(column) == top]

    def score_of(self, column: int | None) -> int:
        return -BEYOND_ANY_SCORE if column is None else self.verdicts[column].score or 0

    def sign_of(self, column: int | None) -> int:
        result = None if column is None else self.verdicts[column].result
        return SIGNS[result or Result.LOSS]


class RatedAnswer(NamedTuple):
    """With a `fault`, the agent gave no `column`."""

    question: Question
    column: int | None
    fault: str = ""

    @property
    def is_perfect(self) -> bool:
        return self.column in self.question.best

    @property
    def keeps_result(self) -> bool:
        return not self.cost[0]

    @property
    def cost(self) -> tuple[int, int]:
        """How far the result fell, and then the score."""
        question, best = self.question, self.question.best[0]
        return (
            question.sign_of(best) - question.sign_of(self.column),
            question.score_of(best) - question.score_of(self.column),
        )


def phase_of(position: Position) -> str:
    return PHASES[len(PHASES) * position.ply // position.rules.cells]


def questions(rules: Rules, wanted: int, seed: int, analyse: Analyse) -> Iterator[Question]:
    """A third in each phase. On a large board, a phase that cannot be proven has fewer."""
    for index, phase in enumerate(PHASES):
        share, seen, found, unproven = len(range(index, wanted, len(PHASES))), set(), 0, 0
        for tried, position in enumerate(_positions(rules, phase, seed + index)):
            is_hopeless = unproven >= FIRST_TRIES + TRIES_PER_POSITION * found
            if found == share or is_hopeless or tried > TRIES_PER_POSITION * (share + FIRST_TRIES):
                break
            if position is None or position in seen:
                continue
            seen.add(position)
            verdicts = analyse(position)
            if not all(verdict.exact for verdict in verdicts.values()):
                unproven += 1
            elif len({verdict.result for verdict in verdicts.values()}) > 1:
                found += 1
                yield Question(position, verdicts)


def attempt(agent: Chooser, question: Question) -> RatedAnswer:
    try:
        return RatedAnswer(question, agent(question.position))
    except ForfeitError as error:
        return RatedAnswer(question, None, str(error))


def worst(attempts: Sequence[RatedAnswer]) -> list[RatedAnswer]:
    """The moves that threw the result away, the costliest first."""
    blunders = [each for each in attempts if not each.keeps_result and not each.fault]
    return sorted(blunders, key=lambda each: each.cost, reverse=True)


def _positions(rules: Rules, phase: str, seed: int) -> Iterator[Position | None]:
    """One from each game, or None from a game that did not reach the phase."""
    draw = random.Random(seed).random
    players = [Computer(level, seed=seed) for level in PLAYERS]
    while True:
        position, passed = Position(rules), []
        while not position.outcome and PHASES.index(phase_of(position)) <= PHASES.index(phase):
            if phase_of(position) == phase and position.ply >= FIRST_PLY:
                passed.append(position)
            if winning_columns(position, position.turn):
                break
            position = position.play(players[int(draw() * len(players))].choose(position))
        yield passed[int(draw() * len(passed))] if passed else None
