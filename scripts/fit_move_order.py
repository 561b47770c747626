"""Fit the exact search's move-order weights to node counts, and print them for `ordering.py`.

It uses positions from random games, never the benchmark sets. Each step tries the weights nudged
one way and the opposite way on a few positions, and moves towards the side that took fewer nodes.
"""

import argparse
import math
import random
from typing import NamedTuple

import numpy as np

from fourfall.connect4 import Position, Rules
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.exact.engine import ExactEngine
from fourfall.connect4.solving.exact.ordering import WEIGHTS
from fourfall.connect4.solving.verdict import obvious_bounds

FEWEST_PLIES, MOST_PLIES = 6, 15
FEWEST_NODES, MOST_NODES = 3_000, 45_000
HELD_OUT = 300
POSITIONS_PER_STEP = 3
NUDGE, SMALLEST_NUDGE, RATE = 0.15, 4, 0.07


class Question(NamedTuple):
    position: Position
    beta: int


def nodes_for(engine: ExactEngine, question: Question) -> int:
    engine.forget()
    budget = Budget(nodes=10 * MOST_NODES)
    engine.test(*question, budget)
    return budget.nodes


def cost(engine: ExactEngine, weights: np.ndarray, questions: list[Question]) -> float:
    engine.set_weights(weights.round().astype(int).tolist())
    return sum(math.log(nodes_for(engine, question)) for question in questions) / len(questions)


def new_question(engine: ExactEngine, rng: random.Random) -> Question:
    """One of the two questions that pin a score down, of a size that is quick to repeat."""
    while True:
        position = Position()
        for _ in range(rng.randint(FEWEST_PLIES, MOST_PLIES)):
            if position.legal_moves:
                position = position.play(rng.choice(position.legal_moves))
        known = engine.narrow(position, obvious_bounds(position), Budget(nodes=4 * MOST_NODES))
        question = Question(position, known.lower + rng.randint(0, 1))
        usable = known.exact and not position.outcome
        if usable and FEWEST_NODES < nodes_for(engine, question) < MOST_NODES:
            return question


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2_000)
    parser.add_argument("--steps", type=int, default=15_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, noise = random.Random(options.seed), np.random.default_rng(options.seed)
    engine = ExactEngine(Rules(), memory_mb=1, threads=1)
    held_out = [new_question(engine, rng) for _ in range(HELD_OUT)]
    training = [new_question(engine, rng) for _ in range(options.positions)]

    weights = np.array(list(WEIGHTS.values()), dtype=float)
    nudges = NUDGE * abs(weights).mean(axis=1, keepdims=True) + SMALLEST_NUDGE
    before = cost(engine, weights, held_out)
    for step in range(options.steps):
        questions = rng.sample(training, POSITIONS_PER_STEP)
        nudge = noise.normal(size=weights.shape) * nudges
        rise = cost(engine, weights + nudge, questions) - cost(engine, weights - nudge, questions)
        weights -= RATE * (1 - step / options.steps) * rise * nudge

    print(f"Nodes on held-out positions: {math.exp(cost(engine, weights, held_out) - before):.1%}")
    for name, row in zip(WEIGHTS, weights.round().astype(int).tolist(), strict=True):
        print(f'    "{name}": {tuple(row)},')


if __name__ == "__main__":
    main()
