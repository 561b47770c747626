"""Play two opponents against each other, and say how sure the score is."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fourfall.connect4.game.position import Position
from fourfall.connect4.game.rules import Player, Rules

Chooser = Callable[[Position], int]

Z_95 = 1.96


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, points: list[float]) -> "Score":
        return cls(points.count(1), points.count(0.5), points.count(0))

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when one side takes every point."""
        games, share = sum(self), self.share
        spread = Z_95**2 / games
        centre = (share + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return max(centre - reach, 0), min(centre + reach, 1)


def play_games(one: Chooser, other: Chooser, rules: Rules, games: int) -> Iterator[float]:
    """The points of `one` in each game. It moves first in the first game, and seats alternate."""
    for game in range(games):
        seat = Player.SECOND if game % 2 else Player.FIRST
        position = Position(rules)
        while not (outcome := position.outcome):
            position = position.play((one if position.turn is seat else other)(position))
        yield 0.5 if outcome.winner is None else float(outcome.winner is seat)
