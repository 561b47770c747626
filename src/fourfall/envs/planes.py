"""A Connect Four position as an agent sees it."""

from typing import cast

import numpy as np
from gymnasium import spaces

from fourfall._checks import whole_number
from fourfall.connect4 import IllegalMoveError, Position, Rules
from fourfall.envs.common import Array


def board_space(rules: Rules) -> spaces.Space[Array]:
    return cast(spaces.Space[Array], spaces.Box(0, 1, (rules.rows, rules.columns, 2), np.int8))


class Planes:
    """The arrays follow the position a disc at a time, which is quicker than making them anew."""

    def __init__(self, rules: Rules) -> None:
        self.position = Position(rules)
        self.has_room = np.ones(rules.columns, np.int8)
        self._views = [np.zeros((rules.rows, rules.columns, 2), np.int8) for _ in range(2)]
        self._free = [rules.rows] * rules.columns

    def seen_by(self, player: int) -> Array:
        """In rows from the top. Each cell holds that player's own disc, and then the other's."""
        return self._views[player].copy()

    def play(self, action: object) -> bool:
        """False if the column is full. An action that is no column at all is an error."""
        column = whole_number("action", action, 0, len(self._free) - 1, IllegalMoveError)
        if not self._free[column]:
            return False
        mover, self.position = self.position.ply % 2, self.position.play(column)
        self._free[column] = row = self._free[column] - 1
        self._views[mover][row, column, 0] = self._views[1 - mover][row, column, 1] = 1
        if not row:
            self.has_room[column] = 0
        return True
