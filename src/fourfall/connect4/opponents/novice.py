"""A player who has learnt to block and to watch the rows, but who looks no move ahead."""

import random
from collections.abc import Iterable, Sequence

from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Cell, Player

SEES_DIAGONAL = 0.5  # the chance that it notices a slanting threat
# A disc beside the cell counts 1. These two put it halfway between beginner and casual.
COST_OF_STEP_FROM_MIDDLE, WHIM = 0.5, 2.5


def novice_move(position: Position, columns: Sequence[int], generator: random.Random) -> int:
    """A block if it sees the need, and otherwise the one of `columns` that it likes most."""
    for column in winning_columns(position, position.turn.opponent):
        if _is_plain_threat(position, column) or generator.random() < SEES_DIAGONAL:
            return column
    middle = (position.rules.columns - 1) / 2

    def appeal(column: int) -> float:
        beside = sum(_run_across(position, column, player) for player in Player)
        return beside - COST_OF_STEP_FROM_MIDDLE * abs(column - middle) + WHIM * generator.random()

    return max(columns, key=appeal)


def _is_plain_threat(position: Position, column: int) -> bool:
    """Whether the opponent's disc in this column would finish a line across or down."""
    opponent = position.turn.opponent
    below = ((column, row) for row in reversed(range(position.height(column))))
    longest = max(_run(position, below, opponent), _run_across(position, column, opponent))
    return longest + 1 >= position.rules.connect


def _run_across(position: Position, column: int, player: Player) -> int:
    """How many of a player's discs a disc in this column would join, to its left and right."""
    row = position.height(column)
    sides = reversed(range(column)), range(column + 1, position.rules.columns)
    return sum(_run(position, ((other, row) for other in side), player) for side in sides)


def _run(position: Position, cells: Iterable[Cell], player: Player) -> int:
    """How many of the first cells in a row are the player's."""
    return [*(position[cell] is player for cell in cells), False].index(False)
