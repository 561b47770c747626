"""Random legal actions for a whole batch, in one compiled call."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfall._native.compiler import inlined, kernel
from fourfall._native.dice import random_below
from fourfall._support.checks import quoted

ACTIONS_PER_GUESS = 8  # a long mask is worth more guesses before it is counted


def random_actions(masks: ArrayLike, generator: np.random.Generator) -> NDArray[np.int64]:
    """One of the legal actions in each row of `masks`, all equally likely, or 0 if it has none."""
    legal = np.asarray(masks)
    if legal.ndim != 2 or not legal.shape[1] or legal.dtype.kind not in "biu":
        raise ValueError(
            "masks must have a row of booleans or whole numbers for each game, "
            f"not {legal.dtype} of shape {legal.shape}"
        )
    if not isinstance(generator, np.random.Generator):
        raise ValueError(f"generator must be a numpy.random.Generator, not {quoted(generator)}")
    flags = np.ascontiguousarray(legal if legal.itemsize == 1 else legal != 0).view(np.int8)
    actions = np.empty(len(flags), np.int64)
    _sample(flags, generator.bit_generator.random_raw(1), actions)
    return actions


@kernel
def _sample(masks: NDArray[Any], state: NDArray[Any], actions: NDArray[Any]) -> None:
    for game in range(len(masks)):
        # A blind guess that proves legal is as fair as a counted choice, and much quicker.
        guess = 0
        for _ in range(1 + masks.shape[1] // ACTIONS_PER_GUESS):
            guess = random_below(state, 0, masks.shape[1])
            if masks[game, guess]:
                break
        actions[game] = guess if masks[game, guess] else _counted_choice(masks, game, state)


@inlined
def _counted_choice(masks: NDArray[Any], game: int, state: NDArray[Any]) -> int:
    count = 0
    for action in range(masks.shape[1]):
        count += masks[game, action] != 0
    skips = random_below(state, 0, count)
    for action in range(masks.shape[1]):
        skips -= masks[game, action] != 0
        if skips < 0:
            return action
    return 0
