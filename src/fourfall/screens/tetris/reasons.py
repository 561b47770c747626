"""Why one placement is better than another, in words. Each claim is read off the two stacks."""

from itertools import pairwise
from typing import NamedTuple

from fourfall.screens.tetris import wording
from fourfall.tetris import Clear, Placement, Spin
from fourfall.tetris.bot.review import Misplacement
from fourfall.tetris.rules.stack import EMPTY

NOTICEABLE_STEPS = 3


class Outcome(NamedTuple):
    clear: Clear
    heights: list[int]
    covered: int  # empty cells with a block somewhere above
    is_over: bool

    @classmethod
    def of(cls, slip: Misplacement, placement: Placement) -> "Outcome":
        game = slip.layout.start(seed=0)
        clear = game.place(placement)
        columns = ["".join(column).lstrip(EMPTY) for column in zip(*game.stack, strict=True)]
        covered = sum(column.count(EMPTY) for column in columns)
        return cls(clear, [len(column) for column in columns] or [0], covered, game.over)

    @property
    def steps(self) -> int:
        return sum(abs(left - right) for left, right in pairwise(self.heights))


def reason_for(slip: Misplacement) -> str:
    played, better = Outcome.of(slip, slip.played), Outcome.of(slip, slip.better)
    kind, clear = slip.better.piece.kind, better.clear
    advice = f"Hold, and play the {kind}" if slip.better.holds else f"Play the {kind}"
    gain = f" for a {wording.clear_name(clear.spin, len(clear.rows), is_title=False)}"
    return (
        f"{_harm(slip, played, better)} {advice} where it is outlined{gain if clear.rows else ''}."
    )


def _harm(slip: Misplacement, played: Outcome, better: Outcome) -> str:
    piece = f"Your {slip.played.piece.kind}"
    if played.is_over and not better.is_over:
        return f"{piece} ends the game."
    if (covered := played.covered - better.covered) > 0:
        return f"{piece} leaves {covered} more empty cell{'s' * (covered > 1)} covered."
    if better.clear.attack > played.clear.attack or better.clear.spin is Spin.FULL:
        return f"{piece} misses a strong clear."
    if played.steps - better.steps >= NOTICEABLE_STEPS:
        return f"{piece} leaves a rougher surface."
    if max(played.heights) > max(better.heights):
        return f"{piece} leaves the stack higher."
    return f"{piece} leaves worse places for the pieces that follow."
