"""Compiled steps of a batch of Connect Four games. One compilation serves every size.

Each side has a word of bits for every column, row and diagonal. A disc sets a bit in four of them,
and only those four can hold a new line, so a move costs the same on any board.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfall._native.compiler import inlined, kernel
from fourfall._native.dice import random_below
from fourfall.connect4.game.masks import Masks
from fourfall.envs.common import ILLEGAL_REWARD, SEEDS

# Who answers the agent. The caller's replies come later, through `reply`.
SELF_PLAY, RANDOM, BEGINNER, CALLER = range(4)
BY_LOT = -1
WIN_REWARD = 1.0
BYTE_BITS, QUARTER_BITS = 8, 16

# The very test that `Position` makes. All that it reads of its `self` is `connect`.
_line_starts: Any = inlined(Masks.starts)
# Numba checks each signed index for being negative, which costs a step about a sixth of its time.
_unsigned: Any = np.uint64


class BatchConfig(NamedTuple):
    columns: int
    rows: int
    connect: int
    opponent: int
    agent_side: int  # or BY_LOT


class Games(NamedTuple):
    """Each array has a row for each game. A side is 0 for the first player and 1 for the second."""

    planes: NDArray[Any]  # the observation
    lines: NDArray[Any]  # by side: the columns, the rows, the rising and the falling diagonals
    heights: NDArray[Any]
    ply: NDArray[Any]
    player: NDArray[Any]  # the side that the observation is for
    random: NDArray[Any]
    needs_reset: NDArray[Any]


def words_per_side(columns: int, rows: int) -> int:
    return 3 * (columns + rows)


@inlined
def _words_through(config: BatchConfig, column: int, row: int) -> tuple[int, int, int, int]:
    """A cell's bit is its row in the first of these, and its column in the others."""
    span = config.columns + config.rows
    rising = span + config.rows + column - row
    across, falling = config.columns + row, 2 * span + column + row
    return _unsigned(column), _unsigned(across), _unsigned(rising), _unsigned(falling)


@inlined
def _would_win(games: Games, config: BatchConfig, game: int, column: int, side: int) -> bool:
    row, lines = games.heights[game, _unsigned(column)], games.lines
    up, across, rising, falling = _words_through(config, column, row)
    first, second = lines[game, side, up] | 1 << row, lines[game, side, across] | 1 << column
    third = lines[game, side, rising] | 1 << column
    fourth = lines[game, side, falling] | 1 << column
    if max(config.columns, config.rows) < QUARTER_BITS:
        # All four fit in one word with gaps between them, so one test is enough.
        packed = ((first << QUARTER_BITS | second) << QUARTER_BITS | third) << QUARTER_BITS | fourth
        return bool(_line_starts(config, packed, 1))
    found = _line_starts(config, first, 1) | _line_starts(config, second, 1)
    return bool(found | _line_starts(config, third, 1) | _line_starts(config, fourth, 1))


@inlined
def _drop(games: Games, config: BatchConfig, game: int, column: int, side: int) -> None:
    row = games.heights[game, _unsigned(column)]
    up, across, rising, falling = _words_through(config, column, row)
    games.lines[game, side, up] |= 1 << row
    games.lines[game, side, across] |= 1 << column
    games.lines[game, side, rising] |= 1 << column
    games.lines[game, side, falling] |= 1 << column
    games.planes[game, _unsigned(config.rows - 1 - row), up, side ^ games.player[game]] = 1
    games.heights[game, up] = row + 1
    games.ply[game] += 1


@inlined
def _play(games: Games, config: BatchConfig, game: int, column: int) -> float:
    """The reward of the side that moves."""
    if games.heights[game, _unsigned(column)] == config.rows:
        games.needs_reset[game] = True
        return ILLEGAL_REWARD
    side = games.ply[game] & 1
    wins = _would_win(games, config, game, column, side)
    _drop(games, config, game, column, side)
    games.needs_reset[game] = wins | (games.ply[game] == config.columns * config.rows)
    return WIN_REWARD * wins


@inlined
def _fill_with_zeros(items: Any) -> None:
    for index in range(len(items)):
        items[index] = 0


@inlined
def _clear(games: Games, config: BatchConfig, game: int) -> None:
    _fill_with_zeros(games.lines[game].flat)
    _fill_with_zeros(games.planes[game].flat)
    _fill_with_zeros(games.heights[game].flat)
    games.ply[game], games.needs_reset[game] = 0, False
    by_lot = config.agent_side == BY_LOT
    games.player[game] = random_below(games.random, game, 2) if by_lot else config.agent_side


@inlined
def _compiled_choice(games: Games, config: BatchConfig, game: int) -> int:
    """A beginner takes a win, and otherwise keeps off the edges, as `Computer` does."""
    legal = wins = 0
    for column in range(config.columns):
        if games.heights[game, column] < config.rows:
            legal |= 1 << column
            if config.opponent == BEGINNER:
                wins |= _would_win(games, config, game, column, games.ply[game] & 1) << column
    inner = legal & (1 << config.columns - 1) - 2 if config.opponent == BEGINNER else 0
    choices = wins if wins else inner if inner else legal
    while True:
        column = random_below(games.random, game, config.columns)
        if choices >> column & 1:
            return column


@inlined
def _answer(games: Games, config: BatchConfig, game: int) -> float:
    """Let a compiled opponent move, if it is its turn. Returns the agent's reward."""
    is_compiled = config.opponent in (RANDOM, BEGINNER)
    if not is_compiled or games.needs_reset[game] or games.ply[game] & 1 == games.player[game]:
        return 0.0
    return -_play(games, config, game, _compiled_choice(games, config, game))


@kernel
def step(
    games: Games,
    config: BatchConfig,
    cells: NDArray[Any],
    actions: NDArray[Any],
    rewards: NDArray[Any],
) -> None:
    """`cells` is `games.planes` seen as one flat array, with a cell's two bytes in each item."""
    if config.opponent == SELF_PLAY:
        # The other side's view: swapping a whole batch's bytes takes a few vector instructions.
        for index in range(len(cells)):
            cells[index] = cells[index] << BYTE_BITS | cells[index] >> BYTE_BITS
        for game in range(len(actions)):
            games.player[game] ^= 1
    for game in range(len(actions)):
        if games.needs_reset[game]:
            _clear(games, config, game)
            rewards[game] = 0.0
        else:
            rewards[game] = _play(games, config, game, actions[game])
    if config.opponent != SELF_PLAY:
        for game in range(len(actions)):
            rewards[game] += _answer(games, config, game)


@kernel
def reply(
    games: Games,
    config: BatchConfig,
    waiting: NDArray[Any],
    columns: NDArray[Any],
    rewards: NDArray[Any],
) -> None:
    """Play the opponent's columns in the games with these numbers."""
    for index in range(len(waiting)):
        rewards[waiting[index]] -= _play(games, config, waiting[index], columns[index])


@kernel
def restart(games: Games, config: BatchConfig, marked: NDArray[Any]) -> None:
    for game in range(len(marked)):
        if marked[game]:
            _clear(games, config, game)
            _answer(games, config, game)


@kernel
def set_up(games: Games, config: BatchConfig, game: int, ply: int, board: NDArray[Any]) -> None:
    """Give the agent the move on a board from `Position.to_array`."""
    _clear(games, config, game)
    games.player[game] = ply & 1
    for row in range(config.rows - 1, -1, -1):
        for column in range(config.columns):
            if board[row, column]:
                _drop(games, config, game, column, board[row, column] - 1)


@kernel
def draw_seed(random: NDArray[Any], game: int) -> int:
    return random_below(random, game, SEEDS)
