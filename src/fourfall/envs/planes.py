"""A Connect Four position as an agent sees it."""

from typing import cast

import numpy as np
from gymnasium import spaces

from fourfall._support.checks import quoted, whole_number
from fourfall.connect4 import IllegalMoveError, Position, Rules
from fourfall.envs.common import Array


def board_space(rules: Rules) -> spaces.Space[Array]:
    return cast(spaces.Space[Array], spaces.Box(0, 1, (rules.rows, rules.columns, 2), np.int8))


def start_position(given: object, rules: Rules) -> Position:
    """From the `position` option of a `reset`, which is a `Position`, its text, or None."""
    if given is None:
        return Position(rules)
    position = Position.parse(given, rules) if isinstance(given, str) else given
    if not isinstance(position, Position):
        raise ValueError(f"position must be a Position or its moves, not {quoted(given)}")
    if position.rules != rules:
        raise ValueError(f"the position has {position.rules}, but the environment has {rules}")
    if position.outcome:
        raise ValueError("an episode cannot start from a game that is over")
    return position


class ObservationPlanes:
    """The arrays follow the position a disc at a time, which is quicker than making them anew."""

    def __init__(self, position: Position) -> None:
        self.position, rules = position, position.rules
        self.has_room = np.ones(rules.columns, np.int8)
        self._views = [np.zeros((rules.rows, rules.columns, 2), np.int8) for _ in range(2)]
        self._free = [rules.rows] * rules.columns
        if position.ply:
            cells = position.to_array()
            for player, view in enumerate(self._views):
                view[..., player], view[..., 1 - player] = cells == 1, cells == 2
            self._free = (cells == 0).sum(axis=0).tolist()
            self.has_room[:] = cells[0] == 0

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
