"""What a player in a match is, and the simplest one."""

import random
from collections.abc import Callable

from fourfall.connect4.game.position import Position

Chooser = Callable[[Position], int]

RANDOM = "random"


class RandomMover:
    """A class, so that a copy or a pickle has dice of its own."""

    def __init__(self, seed: int | None) -> None:
        self._chance = random.Random(seed)

    def __call__(self, position: Position) -> int:
        columns = position.legal_moves
        return columns[int(self._chance.random() * len(columns))]
