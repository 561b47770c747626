"""Random legal play in our environments, beside PettingZoo's and tetris-gymnasium's."""

import random
import time
from collections.abc import Callable

import gymnasium
import numpy as np
from pettingzoo.classic import connect_four_v3
from report import heading, row
from tetris_gymnasium.envs import Tetris
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

from fourfall.envs import connect4_env

SECONDS, TURNS = 1, 5
CHANCE = random.Random(1)


def any_of(mask: np.ndarray) -> int:
    return CHANCE.choice(mask.nonzero()[0].tolist())


def two_player_game(env) -> int:
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, is_over, is_cut, _ = env.last()
        env.step(None if is_over or is_cut else any_of(observation["action_mask"]))
        steps += not is_over
    return steps


def tetris_game(env) -> int:
    (_, info), steps, is_over = env.reset(seed=CHANCE.randrange(1 << 30)), 0, False
    while not is_over:
        _, _, is_over, _, info = env.step(any_of(info["action_mask"]))
        steps += 1
    return steps


def rate(play: Callable[..., int], env: object) -> float:
    started, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < SECONDS:
        steps += play(env)
    return steps / elapsed


def main() -> None:
    heading("Steps a second", "fourfall", "Peer", "Times as many")
    for name, play, *envs in (
        ("Connect Four", two_player_game, connect4_env(), connect_four_v3.env()),
        ("Tetris", tetris_game, gymnasium.make("Tetris-v0"), GroupedActionsObservations(Tetris())),
    ):
        ours, theirs = np.median([[rate(play, env) for env in envs] for _ in range(TURNS)], axis=0)
        row(name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}")


if __name__ == "__main__":
    main()
