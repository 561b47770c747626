"""A player who has learnt to block, but who looks no further ahead."""

import random

from fourfall.connect4.game.position import Position, winning_columns

SEES_DIAGONAL = 0.5  # the chance that it notices a slanting threat


def noticed_threats(position: Position, generator: random.Random) -> list[int]:
    """The columns that it sees a need to block: all across and down, but not every diagonal."""
    return [
        column
        for column in winning_columns(position, position.turn.opponent)
        if _is_plain(position, column) or generator.random() < SEES_DIAGONAL
    ]


def _is_plain(position: Position, column: int) -> bool:
    """Whether the opponent's disc in this column would finish a line across or down."""
    rules, row = position.rules, position.height(column)

    def run(cells: list[tuple[int, int]]) -> int:
        theirs = [position[cell] is position.turn.opponent for cell in cells]
        return [*theirs, False].index(False)

    below = run([(column, lower) for lower in reversed(range(row))])
    left = run([(other, row) for other in reversed(range(column))])
    right = run([(other, row) for other in range(column + 1, rules.columns)])
    return max(below, left + right) + 1 >= rules.connect
