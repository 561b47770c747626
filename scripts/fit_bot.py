"""Fit the Tetris bot's weights by the cross-entropy method, and print them for `weights.py`.

Each round scatters weights around the current ones, plays the same games with each set, and moves
to the mean of the best. It uses seeds from 1,000,000 up; the benchmark's are below 100.
"""

import argparse
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from fourfall.tetris import Game
from fourfall.tetris.bot import plan_for, trial
from fourfall.tetris.bot.planner import Planner
from fourfall.tetris.bot.situation import Situation
from fourfall.tetris.bot.weights import Weights

FIRST_SEED, NARROW_BEAM, GARBAGE_ROWS = 1_000_000, 6, 10
SCATTER, LEAST_SCATTER, ELITE_SHARE, TOP_OUT_COST = 0.3, 4, 0.25, 10_000


@cache
def planner() -> Planner:
    return Planner(NARROW_BEAM)


def points(seed: int, pieces: int, weights: Weights) -> int:
    """One game that starts on garbage, so that digging counts as well as stacking."""
    planner().set_weights(weights)
    holes = random.Random(seed).choices(range(10), k=GARBAGE_ROWS)
    game = Game(mode="zen", seed=seed, stack=["#" * x + "." + "#" * (9 - x) for x in holes])
    achieved = trial.play(game, lambda g: plan_for(Situation.of(g), planner()).taps, pieces)
    return achieved.score - TOP_OUT_COST * achieved.top_outs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--population", type=int, default=20)
    parser.add_argument("--pieces", type=int, default=300)
    options = parser.parse_args()
    rng, centre = random.Random(1), Weights()
    with ProcessPoolExecutor() as pool:
        for number in range(options.rounds):
            scatter = SCATTER * (1 - number / options.rounds / 2)
            trials = [
                Weights(*(round(rng.gauss(w, scatter * abs(w) + LEAST_SCATTER)) for w in centre))
                for _ in range(options.population)
            ]
            scores = list(pool.map(partial(points, FIRST_SEED + number, options.pieces), trials))
            ranked = sorted(zip(scores, trials, strict=True), reverse=True)
            elite = [weights for _, weights in ranked[: round(ELITE_SHARE * len(ranked))]]
            centre = Weights(
                *(round(statistics.mean(values)) for values in zip(*elite, strict=True))
            )
            print(f"Round {number + 1}: median {statistics.median(scores):,.0f} points", flush=True)
    print(centre)


if __name__ == "__main__":
    main()
