"""The garbage of a Dig, which is topped up from below as the player clears it."""

import random
from functools import lru_cache

from fourfall.tetris.rules.garbage import OWN_STREAM, row_with_hole
from fourfall.tetris.rules.setup import Setup
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import GARBAGE

MOST_IN_WELL = 10


def rows_dug(snapshot: Snapshot) -> int:
    return snapshot.dig_rows - _rows_in_well(snapshot)


def topped_up(snapshot: Snapshot, setup: Setup) -> Snapshot:
    """A small well is filled only halfway."""
    room = min(MOST_IN_WELL, setup.well.field_rows // 2) - _rows_in_well(snapshot)
    rows = _rows_of(setup.seed, setup.goal_lines or 0, setup.columns)[snapshot.dig_rows :][:room]
    stack = snapshot.stack.lifted(rows) if rows else None
    return (
        snapshot._replace(stack=stack, dig_rows=snapshot.dig_rows + len(rows))
        if stack
        else snapshot
    )


def _rows_in_well(snapshot: Snapshot) -> int:
    return sum(GARBAGE in row for row in snapshot.stack.rows)


@lru_cache(maxsize=4)
def _rows_of(seed: int, count: int, columns: int) -> tuple[str, ...]:
    """No hole is in line with the one before it."""
    chance = random.Random(2 * OWN_STREAM + seed).random
    hole, rows = int(chance() * columns), []
    for _ in range(count):
        hole = (hole + 1 + int(chance() * (columns - 1))) % columns
        rows.append(row_with_hole(hole, columns))
    return tuple(rows)
