"""Play two opponents against each other."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fourfall.connect4.game.position import Position
from fourfall.connect4.game.rules import Player, Rules

Chooser = Callable[[Position], int]

RANDOM = "random"


class ForfeitError(ValueError):
    """A chooser could not give a legal move. The message says what it did instead."""


class Played(NamedTuple):
    """A game, for the player in `seat`. With a `fault`, the side to move has forfeited it."""

    end: Position
    seat: Player
    fault: str = ""

    @property
    def points(self) -> float:
        outcome = self.end.outcome
        winner = outcome.winner if outcome else self.end.turn.opponent
        return 0.5 if winner is None else float(winner is self.seat)


def random_mover(seed: int | None) -> Chooser:
    draw = random.Random(seed).random

    def choose(position: Position) -> int:
        columns = position.legal_moves
        return columns[int(draw() * len(columns))]

    return choose


def play_games(one: Chooser, other: Chooser, rules: Rules, games: int) -> Iterator[Played]:
    """Each game, for `one`. It moves first in the first game, and seats alternate."""
    for game in range(games):
        seat = Player.SECOND if game % 2 else Player.FIRST
        position, fault = Position(rules), ""
        try:
            while not position.outcome:
                position = position.play((one if position.turn is seat else other)(position))
        except ForfeitError as error:
            fault = str(error)
        yield Played(position, seat, fault)
