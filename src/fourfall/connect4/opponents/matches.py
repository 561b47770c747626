"""Play two opponents against each other."""

from collections.abc import Callable, Iterator

from fourfall.connect4.game.position import Position
from fourfall.connect4.game.rules import Player, Rules

Chooser = Callable[[Position], int]


def play_games(one: Chooser, other: Chooser, rules: Rules, games: int) -> Iterator[float]:
    """The points of `one` in each game. It moves first in the first game, and seats alternate."""
    for game in range(games):
        seat = Player.SECOND if game % 2 else Player.FIRST
        position = Position(rules)
        while not (outcome := position.outcome):
            position = position.play((one if position.turn is seat else other)(position))
        yield 0.5 if outcome.winner is None else float(outcome.winner is seat)
