"""The computer as a player: random moves, a novice, and the levels up to perfect play."""

import random
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from fourfall._support.checks import one_of, quoted
from fourfall._support.levels import Level
from fourfall._support.searching import StopSignal
from fourfall.connect4.errors import IllegalMoveError
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import STANDARD, Cell, Player, Rules
from fourfall.connect4.solving.budget import UNLIMITED, Budget
from fourfall.connect4.solving.dispatcher import new_general_engine
from fourfall.connect4.solving.solver import (
    Progress,
    Solver,
    checked,
    given_or_shared,
    report_progress,
)
from fourfall.connect4.solving.verdict import Bounds

Chooser = Callable[[Position], int]

RANDOM = "random"
ABOUT_LEVELS = {
    Level.BEGINNER: "Just learning",
    Level.NOVICE: "Misses diagonals",
    Level.CASUAL: "Always blocks",
    Level.STRONG: "Sets traps",
    Level.EXPERT: "Plans ahead",
    Level.BEST: "The hardest",
}

SEES_DIAGONAL = 0.5  # the chance that it notices a slanting threat
# A disc beside the cell counts 1. These two put it halfway between beginner and casual.
COST_OF_STEP_FROM_MIDDLE, WHIM = 0.5, 2.5

if TYPE_CHECKING:
    from fourfall.connect4.solving.general.engine import GeneralEngine

WITHOUT_SEARCH = (Level.BEGINNER, Level.NOVICE)

BEST_SECONDS = 2.0  # on boards other than 7x6, where it has no book
PROVING_SHARE = 0.4
# With more empty cells than this, only a quick end can be proven, and that takes little time.
PROVABLE_CELLS, EARLY_PROVING_SHARE = 56, 0.1
PLANNED_SHARE = 0.94  # of the time; the rest covers stopping
OWN_TABLE_MB = 1


class RandomMover:
    """Plays at random. It is a class so that a copy or a pickle has its own generator."""

    def __init__(self, seed: int | None) -> None:
        self._chance = random.Random(seed)

    def __call__(self, position: Position) -> int:
        columns = position.legal_moves
        return columns[int(self._chance.random() * len(columns))]


def novice_move(position: Position, columns: Sequence[int], generator: random.Random) -> int:
    """A block if it sees the need, and otherwise the one of `columns` that it likes most."""
    for column in winning_columns(position, position.turn.opponent):
        if _is_plain_threat(position, column) or generator.random() < SEES_DIAGONAL:
            return column
    middle = (position.rules.columns - 1) / 2

    def appeal(column: int) -> float:
        beside = sum(_run_across(position, column, player) for player in Player)
        return beside - COST_OF_STEP_FROM_MIDDLE * abs(column - middle) + WHIM * generator.random()

    return max(columns, key=appeal)


def _is_plain_threat(position: Position, column: int) -> bool:
    """Whether the opponent's disc in this column would finish a line across or down."""
    opponent = position.turn.opponent
    below = ((column, row) for row in reversed(range(position.height(column))))
    longest = max(_run(position, below, opponent), _run_across(position, column, opponent))
    return longest + 1 >= position.rules.connect


def _run_across(position: Position, column: int, player: Player) -> int:
    """How many of a player's discs a disc in this column would join, to its left and right."""
    row = position.height(column)
    sides = reversed(range(column)), range(column + 1, position.rules.columns)
    return sum(_run(position, ((other, row) for other in side), player) for side in sides)


def _run(position: Position, cells: Iterable[Cell], player: Player) -> int:
    """How many of the first cells in a row are the player's."""
    return [*(position[cell] is player for cell in cells), False].index(False)


class Lookahead(NamedTuple):
    """How far a level sees past its own move, and how much worse a move it may pick for variety."""

    plies: int
    nodes: int
    margin: int


SIGHT = {
    Level.CASUAL: Lookahead(0, 1_000, 12),
    Level.STRONG: Lookahead(2, 10_000, 8),
    Level.EXPERT: Lookahead(5, 100_000, 3),
}


class Computer:
    """With a `seed`, the levels below "best" play the same games on any machine."""

    def __init__(
        self,
        level: Level | str = Level.BEST,
        *,
        seed: int | None = None,
        solver: Solver | None = None,
    ) -> None:
        self._level = one_of("level", level, Level)
        self._random = _generator(seed)
        self._solver = solver
        given_or_shared(solver)  # a wrong type is refused at once
        self._own_engine: dict[Rules, GeneralEngine] = {}

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle goes on to make the same choices, and never disturbs the original."""
        return vars(self) | {"_random": copy(self._random), "_own_engine": {}}

    @property
    def level(self) -> Level:
        return self._level

    def choose(
        self,
        position: Position,
        *,
        seconds: float | None = None,
        stop: StopSignal | None = None,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> int:
        """The column to play. Compiling does not count as time."""
        if not checked(position).legal_moves:
            raise IllegalMoveError("there is no move to choose: the game is already over")
        if seconds is None and self._level is Level.BEST and position.rules != STANDARD:
            seconds = BEST_SECONDS
        budget = Budget(seconds, stop=stop)
        report_progress(budget, on_progress, dict)
        with budget.limited(share=PLANNED_SHARE):
            columns = winning_columns(position, position.turn) or self._candidates(position, budget)
        return columns[int(self._random.random() * len(columns))]

    def _candidates(self, position: Position, budget: Budget) -> list[int]:
        if self._level in WITHOUT_SEARCH:
            legal = list(position.legal_moves)
            inner = _off_the_edges(legal, position.rules) or legal
            is_novice = self._level is Level.NOVICE
            return [novice_move(position, inner, self._random)] if is_novice else inner
        columns = winning_columns(position, position.turn.opponent) or position.legal_moves
        if len(columns) == 1:
            return list(columns)
        middle = (position.rules.columns - 1) / 2
        order = sorted(columns, key=lambda column: abs(column - middle) + self._random.random())
        children = {column: position.play(column) for column in order}
        if self._level is Level.BEST:
            return self._best(children, budget)
        sight, rules = SIGHT[self._level], position.rules
        if rules not in self._own_engine:
            self._own_engine = {rules: new_general_engine(rules, OWN_TABLE_MB, budget)}
        self._own_engine[rules].forget()  # old entries would make games unrepeatable
        with budget.limited(nodes=sight.nodes):
            best, *rest = self._own_engine[rules].contenders(
                children, sight.plies, sight.margin, budget
            )
        return [best, *_off_the_edges(rest, rules)]

    def _best(self, children: dict[int, Position], budget: Budget) -> list[int]:
        shared, positions = given_or_shared(self._solver).dispatcher, list(children.values())
        known = [shared.first_bounds(child) for child in positions]
        is_early = positions[0].rules.cells - positions[0].ply > PROVABLE_CELLS
        with shared.borrowed(budget) as dispatcher:
            with budget.limited(share=EARLY_PROVING_SHARE if is_early else PROVING_SHARE):
                dispatcher.prove(positions, known, budget, _open_candidates)
            surest = min(bounds.upper for bounds in known)
            sure = [c for c, bounds in zip(children, known, strict=True) if bounds.upper == surest]
            if surest < 0 or not _open_candidates(known):  # a proven win is not traded for a guess
                return sure
            rivals = [list(children)[index] for index in _open_candidates(known)]
            open_moves = {c: children[c] for c in children if c in sure or c in rivals}
            engine = dispatcher.general(positions[0].rules, budget)
            return engine.contenders(open_moves, UNLIMITED, 0, budget)


def reseed(computer: Computer, seed: int) -> None:
    """Make it choose as a new one with this seed would, without the cost of a new engine."""
    computer._random.seed(seed)


def _generator(seed: int | None) -> random.Random:
    try:
        return random.Random(int(seed) if isinstance(seed, Integral) else seed)
    except TypeError:
        raise ValueError(f"seed must be a whole number, not {quoted(seed)}") from None


def _off_the_edges(columns: Sequence[int], rules: Rules) -> list[int]:
    return [column for column in columns if 0 < column < rules.columns - 1]


def _open_candidates(known: Sequence[Bounds]) -> list[int]:
    """The children that may yet be worse for the opponent than any is known to be."""
    surest = min(bounds.upper for bounds in known)
    return [index for index, bounds in enumerate(known) if bounds.lower < surest]
