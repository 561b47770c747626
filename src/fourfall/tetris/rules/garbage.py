"""Attacks, and the garbage that waits to rise from the bottom of a well."""

import random
from typing import NamedTuple

from fourfall.tetris.rules.stack import EMPTY, GARBAGE

DELAY_MS = 500  # how long garbage waits before it can rise
MOST_AT_ONCE = 8
MOST_WAITING = 1_000
LONGEST_DELAY_MS = 60_000
OWN_STREAM = 1 << 128  # beyond any game's seed, so that garbage never changes the pieces


class Attack(NamedTuple):
    rows: int
    hole: int
    due: int  # when it may rise, in microseconds


Waiting = tuple[Attack, ...]
"""The oldest first."""


def hole_of(seed: int, number: int, columns: int) -> int:
    """The column of the hole in a game's attack of this number."""
    return int(random.Random(OWN_STREAM + (number << 64) + seed).random() * columns)


def row_with_hole(hole: int, columns: int) -> str:
    return GARBAGE * hole + EMPTY + GARBAGE * (columns - hole - 1)


def total(waiting: Waiting) -> int:
    return sum(attack.rows for attack in waiting)


def without(waiting: Waiting, rows: int) -> Waiting:
    """What still waits after the oldest rows are cancelled, or have risen."""
    left = []
    for attack in waiting:
        if attack.rows > rows:
            left.append(attack._replace(rows=attack.rows - rows))
        rows = max(rows - attack.rows, 0)
    return tuple(left)


def rising(waiting: Waiting, now: int, columns: int) -> list[str]:
    """The rows that rise after a lock, in the order in which they come in."""
    rows: list[str] = []
    for attack in waiting:
        if attack.due > now:
            break
        rows += [row_with_hole(attack.hole, columns)] * min(attack.rows, MOST_AT_ONCE - len(rows))
    return rows
