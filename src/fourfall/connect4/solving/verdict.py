"""What a search found out about a position."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards

# An estimate this far from 0 is worded as a slight edge, and as a clear one.
SLIGHT_EDGE, CLEAR_EDGE = 0.15, 0.5
BEYOND_ANY_SCORE = 1_000


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


SIGNS = {Result.WIN: 1, Result.DRAW: 0, Result.LOSS: -1}
RESULT_WORDS = {Result.WIN: "Win", Result.DRAW: "Draw", Result.LOSS: "Lose"}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The value of a position for the side to move, with perfect play on both sides.

    `score` is 0 for a draw, and otherwise one more than the number of moves that the winner has
    to spare; it is negative for a loss. `plies` is the number of moves, of both sides, still to
    be played. A search that was cut short has `exact` false and None for what it did not prove.
    `estimate` runs from -1 to 1, and is -1, 0 or 1 where the result is proven.
    """

    result: Result | None
    score: int | None
    plies: int | None
    exact: bool
    estimate: float

    def __str__(self) -> str:
        """In words, counting the winner's own moves: "Win in 10", "Draw" or "Lose in 12"."""
        return " ".join(filter(None, in_two_parts(self)))


def label_of(verdict: Verdict, *, weak: bool) -> int | None:
    """Its score or, if `weak`, the sign of that. None if it is not proven."""
    return SIGNS[verdict.result] if weak and verdict.result else verdict.score


def winners_moves(verdict: Verdict) -> int | None:
    """How many moves the winner has still to make, if that is proven and the game goes on."""
    return (verdict.plies + 1) // 2 if verdict.plies and verdict.score else None


def in_two_parts(verdict: Verdict) -> tuple[str, str]:
    """The first word and the rest, such as "Win" and "in 10", for a narrow column."""
    if verdict.result is None:
        return "Looks", _describe_estimate(verdict.estimate)
    if verdict.result is Result.LOSS and verdict.plies == 0:
        return "Lost", ""
    moves = winners_moves(verdict)
    return RESULT_WORDS[verdict.result], f"in {moves}" if moves else ""


def _describe_estimate(estimate: float) -> str:
    if abs(estimate) < SLIGHT_EDGE:
        return "even"
    if abs(estimate) < CLEAR_EDGE:
        return "better" if estimate > 0 else "worse"
    return "strong" if estimate > 0 else "bad"


class Bounds(NamedTuple):
    """What is known of a score: it lies from `lower` to `upper`, both included."""

    lower: int = -BEYOND_ANY_SCORE
    upper: int = BEYOND_ANY_SCORE
    estimate: float | None = None

    @classmethod
    def exactly(cls, score: int) -> "Bounds":
        return cls(score, score)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    @property
    def result(self) -> Result | None:
        if self.lower > 0:
            return Result.WIN
        if self.upper < 0:
            return Result.LOSS
        return Result.DRAW if self.exact else None

    def meet(self, newer: "Bounds") -> "Bounds":
        """The intersection of two ranges."""
        estimate = self.estimate if newer.estimate is None else newer.estimate
        return Bounds(max(self.lower, newer.lower), min(self.upper, newer.upper), estimate)

    def negated(self) -> "Bounds":
        """The same knowledge, from the other side."""
        return Bounds(-self.upper, -self.lower, self.estimate and -self.estimate)


def win_score(empty_cells: int) -> int:
    """The score of a win that leaves so many cells empty."""
    return 1 + empty_cells // 2


def obvious_bounds(position: Position) -> Bounds:
    """What the empty cells and the open lines say. For a finished game that is everything."""
    empty = position.rules.cells - position.ply
    if outcome := position.outcome:
        return Bounds.exactly(-win_score(empty) if outcome.winner else 0)
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    ours, theirs = (masks.count_lines(masks.board ^ d) for d in (mover ^ occupied, mover))
    return Bounds(
        lower=-win_score(empty - 2) if theirs else 0,
        upper=win_score(empty - 1) if ours else 0,
        estimate=(ours - theirs) / (ours + theirs + 1),
    )


def verdict_from(bounds: Bounds, position: Position) -> Verdict:
    """Put bounds on the score of the side to move into the terms that users read."""
    result = bounds.result
    return Verdict(
        result=result,
        score=bounds.lower if bounds.exact else None,
        plies=_plies_left(bounds.lower, position) if bounds.exact else None,
        exact=bounds.exact,
        estimate=_estimate(bounds) if result is None else float(SIGNS[result]),
    )


def _estimate(bounds: Bounds) -> float:
    """The estimate, limited so that it never suggests a result that is ruled out."""
    estimate = bounds.estimate or 0.0
    return min(max(estimate, -1.0 if bounds.lower < 0 else 0.0), 1.0 if bounds.upper > 0 else 0.0)


def bounds_from(verdict: Verdict) -> Bounds:
    """As much of the score as a verdict proves."""
    if verdict.score is not None:
        return Bounds.exactly(verdict.score)
    by_result = {Result.WIN: Bounds(lower=1), Result.LOSS: Bounds(upper=-1)}
    return by_result[verdict.result] if verdict.result else Bounds()


def describe_proven(bounds: Bounds, position: Position) -> str | None:
    """Such as "at least a draw" or "a win, in 12 to 20". It is None while any result may come."""
    if bounds.result is None:
        if bounds.lower == 0:
            return "at least a draw"
        return "at most a draw" if bounds.upper == 0 else None
    if bounds.result is Result.DRAW:
        return "a draw"
    moves = {(_plies_left(score, position) + 1) // 2 for score in (bounds.lower, bounds.upper)}
    return f"a {bounds.result}, in {' to '.join(map(str, sorted(moves)))}"


def _plies_left(score: int, position: Position) -> int:
    empty = position.rules.cells - position.ply
    if score == 0:
        return empty
    # A score fits two lengths of game. A win takes an odd number of plies, a loss an even one.
    latest = empty - 2 * (abs(score) - 1)
    return latest if latest % 2 == (score > 0) else latest - 1
