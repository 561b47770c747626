"""The order of the pieces: all seven, shuffled, again and again."""

import random
import threading

from fourfall.tetris.pieces import KINDS


class Bag:
    """An endless sequence, which starts with any pieces that were set by hand.

    Dealing does not change what it holds, so the copies of a game share one bag.
    """

    def __init__(self, seed: int, first: str = "") -> None:
        self._seed, self._first = seed, first
        self._random = random.Random(seed).random  # the one stream that Python keeps stable
        self._known = list(first)
        self._shuffling = threading.Lock()

    def __reduce__(self) -> tuple[type["Bag"], tuple[int, str]]:
        return Bag, (self._seed, self._first)

    def deal(self, start: int, count: int) -> tuple[str, ...]:
        while len(self._known) < start + count:
            with self._shuffling:
                left = list(KINDS)
                while left:
                    self._known.append(left.pop(int(self._random() * len(left))))
        return tuple(self._known[start : start + count])
