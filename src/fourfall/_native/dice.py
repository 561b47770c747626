"""Random numbers for kernels, the same on every machine: SplitMix64, whose state is one word."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfall._native.compiler import inlined

_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_MIXERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_HALF_WORD = np.uint64(32)


@inlined
def random_below(states: NDArray[Any], index: int, limit: int) -> int:
    """Advance one of the `states`, and return a number from 0 to `limit - 1`."""
    word = np.uint64(states[index]) + _INCREMENT
    states[index] = word
    word = (word ^ word >> np.uint64(30)) * _MIXERS[0]
    word = (word ^ word >> np.uint64(27)) * _MIXERS[1]
    return int(np.int64((word >> _HALF_WORD) * np.uint64(limit) >> _HALF_WORD))
