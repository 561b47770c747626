"""Connect Four for two agents, with PettingZoo's interface."""

import warnings
from collections.abc import Mapping

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from fourfall.connect4 import Position, Rules
from fourfall.envs import common
from fourfall.envs.common import ILLEGAL_REWARD, Array, Frame
from fourfall.envs.connect4 import ObservationPlanes, board_space, start_position

AGENTS = ("player_0", "player_1")


def connect4_env(
    columns: int = 7, rows: int = 6, connect: int = 4, *, render_mode: str | None = None
) -> "TwoPlayerEnv":
    """Its agents, observations and rewards are those of PettingZoo's `connect_four_v3`."""
    return TwoPlayerEnv(Rules(columns=columns, rows=rows, connect=connect), render_mode)


class TwoPlayerEnv(AECEnv[str, dict[str, Array], int | None]):
    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {**common.METADATA, "name": "connect4_v0", "is_parallelizable": False}
        self._rules, self.render_mode = rules, common.checked_mode(render_mode)
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(rules.columns) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=board_space(rules),
                action_mask=spaces.Box(0, 1, (rules.columns,), np.int8),
            )
            for agent in AGENTS
        }
        self.reset()

    @property
    def position(self) -> Position:
        return self._planes.position

    def observation_space(self, agent: str) -> spaces.Space[object]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[object]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """The one option is `position`. The game holds no chance, so a seed changes nothing."""
        try:
            common.checked_options(options, "position")
        except ValueError as error:
            if not isinstance(options, Mapping):
                raise
            # PettingZoo's own api_test demands that an unknown option is no error.
            warnings.warn(str(error), stacklevel=2)
        given = options.get("position") if isinstance(options, Mapping) else None
        self._planes, self.agents = ObservationPlanes(start_position(given, self._rules)), [*AGENTS]
        self.agent_selection = AGENTS[self.position.ply % 2]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Array]:
        has_room = self._planes.has_room
        mask = has_room.copy() if agent == self.agent_selection else np.zeros_like(has_room)
        return {"observation": self._planes.seen_by(AGENTS.index(agent)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        is_legal = self._planes.play(action)
        self.agent_selection = other = AGENTS[mover == AGENTS[0]]
        if not is_legal:
            self._end({mover: ILLEGAL_REWARD})
        elif outcome := self._planes.position.outcome:
            self._end({mover: 1.0, other: -1.0} if outcome.winner else {})
        if self.render_mode == "human":
            self.render()

    def render(self) -> Frame:
        return common.render(self.render_mode, self.position.diagram(), self.position)

    def close(self) -> None:
        """It holds nothing that has to be closed."""

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards |= rewards
        self.terminations = dict.fromkeys(AGENTS, True)
        self._accumulate_rewards()
