"""Tetris, one placement to a step, with Gymnasium's interface."""

from numbers import Real

import gymnasium
import numpy as np
from gymnasium import spaces

from fourfall._support.checks import quoted, whole_number
from fourfall.envs import common
from fourfall.envs.common import ILLEGAL_REWARD, SEEDS, Action, Array, Frame
from fourfall.tetris import Game, Mode, Piece, Placement
from fourfall.tetris.formats.picture import CODES
from fourfall.tetris.game.game import PREVIEWS
from fourfall.tetris.rules.pieces import KINDS, STATES
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.stack import EMPTY

Observation = dict[str, Array]
Info = dict[str, object]

MOST_PENDING = np.iinfo(np.int8).max


class TetrisEnv(gymnasium.Env[Observation, Action]):
    """An action is a flat index into `action_shape`: hold or not, turn, left column, bottom row.

    `garbage` is the chance that a row of it arrives after a placement.
    """

    metadata = common.METADATA

    def __init__(
        self,
        *,
        columns: int = COLUMNS,
        rows: int = ROWS,
        garbage: float = 0,
        render_mode: str | None = None,
    ) -> None:
        given: object = garbage  # NumPy's numbers are Real, though not all of them are floats.
        if not isinstance(given, Real) or not 0 <= garbage <= 1:
            raise ValueError(f"garbage must be a chance from 0 to 1, not {quoted(garbage)}")
        self._garbage, self.render_mode = float(garbage), common.checked_mode(render_mode)
        self.game = Game(columns=columns, rows=rows)
        self.placements: dict[int, Placement] = {}
        self.action_shape = 2, len(STATES), columns, rows
        self._actions = int(np.prod(self.action_shape))
        self._first_action = {
            (holds, kind, state): self._action_at_origin(holds, Piece(kind, state, 0, 0))
            for holds in (False, True)
            for kind in KINDS
            for state in STATES
        }
        self.action_space = spaces.Discrete(self._actions)
        self.observation_space: spaces.Space[Observation] = spaces.Dict(  # type: ignore[assignment]
            stack=spaces.Box(0, max(CODES.values()), (rows, columns), np.int8),
            pieces=spaces.Box(0, len(KINDS), (2 + PREVIEWS,), np.int8),
            pending=spaces.Box(0, MOST_PENDING, (1,), np.int8),
        )

    def action_masks(self) -> Array:
        mask = np.zeros(self._actions, np.int8)
        mask[list(self.placements)] = 1
        return mask

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observation, Info]:
        """It takes no options: every episode starts in an empty well."""
        common.checked_options(options)
        super().reset(seed=seed)
        size, own_seed = self.game, int(self.np_random.integers(SEEDS))
        # Versus has no goal, and no time passes here, so it ends only with a top-out.
        self.game = Game(mode=Mode.VERSUS, columns=size.columns, rows=size.rows, seed=own_seed)
        return self._observe(0)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        placement = self.placements.get(whole_number("action", action, 0, self._actions - 1))
        if placement is None:
            observation, info = self._observe(0)
            return observation, ILLEGAL_REWARD, True, False, info
        clear = self.game.place(placement)
        self.game.advance(0)  # Otherwise its events would pile up.
        if self._garbage and self.np_random.random() < self._garbage:
            self.game.receive(1, delay=0)
        observation, info = self._observe(clear.attack)
        return observation, float(len(clear.rows)), not self.placements, False, info

    def render(self) -> Frame:
        return common.render(self.render_mode, str(self.game), self.game)

    def _action_at_origin(self, holds: bool, piece: Piece) -> int:
        _, turns, columns, rows = self.action_shape
        left = min(x for x, _ in piece.cells)
        return ((holds * turns + STATES.index(piece.state)) * columns + left) * rows + piece.bottom

    def _observe(self, attack: int) -> tuple[Observation, Info]:
        game, first, rows = self.game, self._first_action, self.game.rows
        self.placements = {}
        for placement in game.placements():
            kind, state, x, y = placement.piece
            if y < rows - 2 or placement.piece.bottom < rows:  # not wholly above the well
                self.placements[first[placement.holds, kind, state] + x * rows + y] = placement
        if self.render_mode == "human":
            self.render()
        pieces = [CODES[kind] for kind in (game.piece.kind, game.held or EMPTY, *game.queue)]
        observation = {
            "stack": game.to_array(),
            "pieces": np.array(pieces, np.int8),
            "pending": np.array([min(game.pending, MOST_PENDING)], np.int8),
        }
        return observation, {
            "action_mask": self.action_masks(),
            "attack": attack,
            "score": game.score,
        }
