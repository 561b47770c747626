"""Fit the Tetris bot's weights by playing versus, and print them for `weights.py`.

Each game nudges every weight up or down at random. One side plays with those nudges and the other
with their opposites, and the weights then move towards whichever did better. A game is short, so
the side with more attack is ahead unless one tops out. Seeds start at 1,000,000.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from fourfall.arena.tetris import Player, take_turns
from fourfall.tetris import Game, Placement
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.planner import BeamPlanner
from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.bot.weights import FITTED

Weights = dict[str, float]

FIRST_SEED, GAMES_PER_ROUND = 1_000_000, 8
NUDGE, LEAST_NUDGE = 0.2, 1.5  # a share of each weight, and a floor for the small ones
STEP = 0.003  # of a nudge, for each row of the lead
WIN_ROWS = 40  # what a top-out is worth


@cache
def planner() -> BeamPlanner:
    return BeamPlanner()


class Contender(Player):
    def __init__(self, weights: Weights, nodes: int) -> None:
        self._weights = {name: round(weight) for name, weight in weights.items()}
        self._effort = Effort(nodes)

    def think(self, game: Game) -> None:
        self._situation = VisibleState.of(game)._replace(is_versus=True)

    def choose(self, game: Game) -> Placement:
        planner().versus_weights = self._weights
        return ranking(self._situation, planner(), self._effort)[0][0]


def nudges(seed: int) -> Weights:
    signs = random.Random(seed).choices((-1, 1), k=len(FITTED))
    sizes = {name: NUDGE * abs(weight) + LEAST_NUDGE for name, weight in FITTED.items()}
    return {name: sign * size for sign, (name, size) in zip(signs, sizes.items(), strict=True)}


def moved(weights: Weights, seed: int, steps: float) -> Weights:
    return {name: weights[name] + steps * nudge for name, nudge in nudges(seed).items()}


def lead(weights: Weights, options: argparse.Namespace, seed: int) -> float:
    """In rows, of the side that has the nudges."""
    sides = [Contender(moved(weights, seed, steps), options.nodes) for steps in (1, -1)]
    result = take_turns(sides, seed, seed % 2, options.pieces)
    return (
        result.duel.attack[0]
        - result.duel.attack[1]
        + WIN_ROWS * (result.points(0) - result.points(1))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--pieces", type=int, default=120)
    parser.add_argument("--nodes", type=int, default=6_000)
    parser.add_argument("--skip", type=int, default=0, help="seeds that an earlier run used")
    options = parser.parse_args()
    weights: Weights = dict(FITTED)
    with ProcessPoolExecutor() as pool:
        for played in range(0, options.games, GAMES_PER_ROUND):
            seeds = [FIRST_SEED + options.skip + played + game for game in range(GAMES_PER_ROUND)]
            leads = list(pool.map(partial(lead, weights, options), seeds))
            for seed, rows in zip(seeds, leads, strict=True):
                weights = moved(weights, seed, STEP * rows)
            rounded = {name: round(weight) for name, weight in weights.items()}
            print(played + GAMES_PER_ROUND, rounded, flush=True)


if __name__ == "__main__":
    main()
