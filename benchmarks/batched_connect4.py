"""Batches of random legal Connect Four moves, beside Pgx, in processor time.

Run it on one core: on Linux, with `taskset -c 0`. Each side draws uniformly among the legal
columns, writes every observation, and restarts the games that end. Only moves are counted, so our
steps that restart a game are timed but not counted. Pgx gets the quickest way that was found: 100
steps and their choices in one compiled loop, and restarts that copy a ready-made first state.
"""

import time
import tracemalloc
from collections.abc import Callable

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import pgx
from report import heading, row

from fourfall.envs.sampling import random_actions

BATCHES, STEPS, SECONDS, TURNS = (1024, 10_240), 100, 0.2, 9

Play = Callable[[], int]
"""Makes `STEPS` steps of a batch, and returns the number of moves."""


def our_play(games: int, opponent: str | None = None) -> Play:
    env = gymnasium.make_vec("fourfall.envs:ConnectFour-v0", games, opponent=opponent)
    (_, info), chance = env.reset(seed=1), np.random.default_rng(1)

    def play() -> int:
        nonlocal info
        moves = 0
        for _ in range(STEPS):
            _, _, has_ended, _, info = env.step(random_actions(info["action_mask"], chance))
            moves += games - np.count_nonzero(has_ended)
        return moves

    return play


def pgx_play(games: int) -> Play:
    env = pgx.make("connect_four")
    first = jax.vmap(env.init)(jax.random.split(jax.random.key(1), games))
    restart = jax.vmap(
        lambda state, new: jax.lax.cond(state.terminated, lambda: new, lambda: state)
    )

    def step(carried, _):
        state, key = carried
        key, own_key = jax.random.split(key)
        # The highest lot among the legal columns. It is quicker than Pgx's own `act_randomly`.
        lots = jax.random.bits(own_key, state.legal_action_mask.shape, jnp.uint16).astype(int)
        actions = jnp.where(state.legal_action_mask, lots, -1).argmax(axis=1)
        return (restart(jax.vmap(env.step)(state, actions), first), key), None

    steps = jax.jit(lambda carried: jax.lax.scan(step, carried, length=STEPS)[0])
    carried = first, jax.random.key(2)

    def play() -> int:
        nonlocal carried
        carried = jax.block_until_ready(steps(carried))
        return games * STEPS

    return play


def rate(play: Play) -> float:
    started, moves = time.process_time(), 0
    while (elapsed := time.process_time() - started) < SECONDS:
        moves += play()
    return moves / elapsed


def peak_megabytes(games: int) -> float:
    tracemalloc.start()
    our_play(games)()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    heading("Games", "Self-play", "Pgx", "Times as many", "Against `random`", "Our memory, MB")
    for games in BATCHES:
        plays = our_play(games), pgx_play(games), our_play(games, "random")
        for play in plays:
            play()  # compiles, off the clock
        rates = np.median([[rate(play) for play in plays] for _ in range(TURNS)], axis=0)
        ours, theirs, against = (f"{round(each, -4):,.0f}" for each in rates)
        ratio, memory = rates[0] / rates[1], peak_megabytes(games)
        row(f"{games:,}", ours, theirs, f"{ratio:.1f}", against, f"{memory:.1f}")


if __name__ == "__main__":
    main()
