"""Connect Four as an agent observes it, and a Gymnasium environment against the computer."""

from typing import cast

import gymnasium
import numpy as np
from gymnasium import spaces

from fourfall._support.checks import one_of, quoted, whole_number
from fourfall.connect4 import Computer, IllegalMoveError, Level, Position, Rules
from fourfall.connect4.opponents import RANDOM, RandomMover
from fourfall.envs import common
from fourfall.envs.common import ILLEGAL_REWARD, SEEDS, Action, Array, Frame

Info = dict[str, object]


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


class ConnectFourEnv(gymnasium.Env[Array, Action]):
    """Without `agent_starts`, each game's first player is drawn by lot."""

    metadata = common.METADATA

    def __init__(
        self,
        opponent: str = Level.CASUAL,
        *,
        columns: int = 7,
        rows: int = 6,
        connect: int = 4,
        agent_starts: bool | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._level = None if opponent == RANDOM else one_of("opponent", opponent, Level)
        self._rules = Rules(columns=columns, rows=rows, connect=connect)
        self._agent_starts, self.render_mode = agent_starts, common.checked_mode(render_mode)
        self.action_space = spaces.Discrete(columns)
        self.observation_space = board_space(self._rules)
        self._planes = ObservationPlanes(Position(self._rules))

    @property
    def position(self) -> Position:
        return self._planes.position

    def action_masks(self) -> Array:
        return self._planes.has_room.copy()

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Array, Info]:
        """With the option `position`, it is the agent's turn in that position."""
        given = common.checked_options(options, "position").get("position")
        start = start_position(given, self._rules)
        super().reset(seed=seed)
        own_seed, lot = int(self.np_random.integers(SEEDS)), int(self.np_random.integers(2))
        level = self._level
        self._opponent = Computer(level, seed=own_seed).choose if level else RandomMover(own_seed)
        self._player = lot if self._agent_starts is None else int(not self._agent_starts)
        self._planes = ObservationPlanes(start)
        if given is not None:
            self._player = start.ply % 2
        elif self._player:
            self._planes.play(self._opponent(self.position))
        return self._observe()

    def step(self, action: Action) -> tuple[Array, float, bool, bool, Info]:
        is_legal, reward = self._planes.play(action), 1.0
        if is_legal and not self.position.outcome:
            self._planes.play(self._opponent(self.position))
            reward = -1.0
        outcome, (observation, info) = self.position.outcome, self._observe()
        if not is_legal:
            return observation, ILLEGAL_REWARD, True, False, info
        return (
            observation,
            reward if outcome and outcome.winner else 0.0,
            bool(outcome),
            False,
            info,
        )

    def render(self) -> Frame:
        return common.render(self.render_mode, self.position.diagram(), self.position)

    def _observe(self) -> tuple[Array, Info]:
        if self.render_mode == "human":
            self.render()
        return self._planes.seen_by(self._player), {"action_mask": self.action_masks()}
