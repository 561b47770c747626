"""Random legal play in the batched Tetris, beside Jumanji's, in processor time.

Run it on one core: on Linux, with `taskset -c 0`. One function chooses the moves for both, and
Jumanji is also timed with its choices and steps in one compiled loop. A step that only restarts one
of our games is not counted, since Jumanji restarts a game within its last step.
"""

import time
import tracemalloc
from collections.abc import Callable

import gymnasium
import jax
import numpy as np
from jumanji.environments import Tetris
from jumanji.wrappers import AutoResetWrapper
from report import heading, row

from fourfall.envs.sampling import random_actions

BATCH, SECONDS, TURNS, WARM_UP_STEPS, LOOP_STEPS = 1024, 0.3, 5, 30, 20
CHANCE = np.random.default_rng(1)

Stepper = Callable[[], int]  # steps a batch, and returns how many pieces were placed


def ours(games: int, **options: object) -> Stepper:
    envs = gymnasium.make_vec("fourfall.envs:Tetris-v0", games, **options)
    info, ended = envs.reset(seed=1)[1], 0

    def step() -> int:
        nonlocal info, ended
        placed = games - ended
        _, _, terminated, truncated, info = envs.step(random_actions(info["action_mask"], CHANCE))
        ended = np.count_nonzero(terminated | truncated)
        return placed

    return step


def jumanji(games: int) -> dict[str, Stepper]:
    env = AutoResetWrapper(Tetris())
    state, seen = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(1), games))

    def play(state, action):
        return env.step(state, jax.numpy.stack(divmod(action, env.num_cols)))

    play_all = jax.jit(jax.vmap(play))

    def step() -> int:
        nonlocal state, seen
        masks = np.asarray(seen.observation.action_mask).reshape(games, -1)
        state, seen = play_all(state, random_actions(masks, CHANCE).astype(np.int32))
        return games

    def choose_and_play(carried, key):
        masks = carried[1].observation.action_mask.reshape(games, -1)
        lots = jax.random.bits(key, masks.shape, np.uint16).astype(int)
        return play_all(carried[0], jax.numpy.where(masks, lots, -1).argmax(axis=1)), None

    @jax.jit
    def play_many(carried, seed):
        keys = jax.random.split(jax.random.key(seed), LOOP_STEPS)
        return jax.lax.scan(choose_and_play, carried, keys)[0]

    def loop() -> int:
        nonlocal state, seen
        state, seen = jax.block_until_ready(play_many((state, seen), CHANCE.integers(1 << 30)))
        return games * LOOP_STEPS

    return {"Jumanji": step, "Jumanji, in one compiled loop": loop}


def rate(step: Stepper) -> float:
    started, steps = time.process_time(), 0
    while (elapsed := time.process_time() - started) < SECONDS:
        steps += step()
    return steps / elapsed


def peak_bytes(games: int, **options: object) -> int:
    tracemalloc.start()
    step = ours(games, **options)
    for _ in range(WARM_UP_STEPS):
        step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    cases = [
        ("Drops", BATCH, {"actions": "drop"}),
        ("Drops", 10 * BATCH, {"actions": "drop"}),
        ("Every placement", BATCH, {}),
        ("Every placement", 10 * BATCH, {}),
        ("Drops with afterstates", BATCH, {"actions": "drop", "afterstates": True}),
    ]
    peers = jumanji(BATCH)
    steppers = [*peers.values(), *(ours(games, **options) for _, games, options in cases)]
    for step in steppers * WARM_UP_STEPS:
        step()
    rates = np.median([[rate(step) for step in steppers] for _ in range(TURNS)], axis=0)
    peer = max(rates[: len(peers)])
    heading("Tetris", "Games", "Steps a second", "Times Jumanji's best", "Peak memory")
    for name, theirs in zip(peers, rates, strict=False):
        row(name, f"{BATCH:,}", f"{theirs:,.0f}", f"{theirs / peer:.1f}", "")
    for (name, games, options), own in zip(cases, rates[len(peers) :], strict=True):
        memory = f"{peak_bytes(games, **options) / 1e6:.1f} MB"
        row(name, f"{games:,}", f"{own:,.0f}", f"{own / peer:.1f}", memory)


if __name__ == "__main__":
    main()
