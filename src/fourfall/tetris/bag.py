"""The order of the pieces: all seven, shuffled, again and again."""

import random

from fourfall.tetris.pieces import KINDS


class Bag:
    """An endless sequence, which starts with any pieces that were set by hand."""

    def __init__(self, seed: int, first: str = "") -> None:
        self._random = random.Random(seed).random  # the one stream that Python keeps stable
        self._dealt = list(first)

    def deal(self, start: int, count: int) -> tuple[str, ...]:
        while len(self._dealt) < start + count:
            left = list(KINDS)
            while left:
                self._dealt.append(left.pop(int(self._random() * len(left))))
        return tuple(self._dealt[start : start + count])
