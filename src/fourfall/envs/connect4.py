"""Connect Four against one of the computer's levels, with Gymnasium's interface."""

import gymnasium
from gymnasium import spaces

from fourfall._support.checks import one_of
from fourfall.connect4 import Computer, Level, Position, Rules
from fourfall.connect4.opponents import RANDOM, RandomMover
from fourfall.envs import common
from fourfall.envs.common import ILLEGAL_REWARD, SEEDS, Action, Array, Frame
from fourfall.envs.planes import ObservationPlanes, board_space, start_position

Info = dict[str, object]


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
