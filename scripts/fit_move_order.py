"""Fit the exact search's move-order weights to node counts, and print them for `weights.py`.

It uses positions from random games, never the benchmark sets. Each step tries the weights nudged
one way and the opposite way on a few positions, and moves towards the side that took fewer nodes.
The usual weights were fitted on 7x6, and the flat ones on 9x4, 8x5 and 9x5.
"""

import argparse
import math
import random
from functools import cache
from typing import NamedTuple

import numpy as np

from fourfall.connect4 import Player, Position, Rules
from fourfall.connect4.game.position import winning_columns
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.exact.engine import ExactEngine
from fourfall.connect4.solving.exact.weights import weights_for
from fourfall.connect4.solving.verdict import obvious_bounds

FEWEST_CELLS, MOST_CELLS = 22, 38
FEWEST_NODES, MOST_NODES = 3_000, 45_000
HELD_OUT = 300
POSITIONS_PER_STEP = 3
NUDGE, SMALLEST_NUDGE, RATE = 0.15, 4, 0.07


class Question(NamedTuple):
    position: Position
    beta: int


@cache
def engine_for(rules: Rules) -> ExactEngine:
    return ExactEngine(rules, memory_mb=1, threads=1)


def nodes_for(question: Question, weights: np.ndarray) -> int:
    engine, budget = engine_for(question.position.rules), Budget()
    engine.set_weights(weights.round().astype(int).tolist())
    engine.forget()
    engine.score_test(question.position, budget)(question.beta, 10 * MOST_NODES)
    return budget.nodes


def cost(weights: np.ndarray, questions: list[Question]) -> float:
    return sum(math.log(nodes_for(question, weights)) for question in questions) / len(questions)


def quiet_position(rules: Rules, rng: random.Random) -> Position:
    while True:
        position = Position(rules)
        for _ in range(rules.cells - rng.randint(FEWEST_CELLS, MOST_CELLS)):
            if children := [c for c in map(position.play, position.legal_moves) if not c.outcome]:
                position = rng.choice(children)
        if not any(winning_columns(position, player) for player in Player):
            return position


def new_question(rules: Rules, weights: np.ndarray, rng: random.Random) -> Question:
    """One of the two questions that pin a score down, of a size that is quick to repeat."""
    while True:
        position, budget = quiet_position(rules, rng), Budget(nodes=4 * MOST_NODES)
        start = obvious_bounds(position)
        *_, known = start, *engine_for(rules).narrow(position, start, budget)
        question = Question(position, known.lower + rng.randint(0, 1))
        if known.exact and FEWEST_NODES < nodes_for(question, weights) < MOST_NODES:
            return question


def board(size: str) -> Rules:
    columns, rows = map(int, size.split("x"))
    return Rules(columns=columns, rows=rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="+", type=board, help="such as 7x6")
    parser.add_argument("--positions", type=int, default=1_500)
    parser.add_argument("--steps", type=int, default=14_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, noise = random.Random(options.seed), np.random.default_rng(options.seed)
    start = weights_for(options.boards[0].columns, options.boards[0].rows)
    weights = np.array(list(start.values()), dtype=float)
    count = HELD_OUT + options.positions
    questions = [new_question(rng.choice(options.boards), weights, rng) for _ in range(count)]
    held_out, training = questions[:HELD_OUT], questions[HELD_OUT:]

    nudges = NUDGE * abs(weights).mean(axis=1, keepdims=True) + SMALLEST_NUDGE
    before = cost(weights, held_out)
    for step in range(options.steps):
        questions = rng.sample(training, POSITIONS_PER_STEP)
        nudge = noise.normal(size=weights.shape) * nudges
        rise = cost(weights + nudge, questions) - cost(weights - nudge, questions)
        weights -= RATE * (1 - step / options.steps) * rise * nudge

    print(f"Nodes on held-out positions: {math.exp(cost(weights, held_out) - before):.1%}")
    for name, row in zip(start, weights.round().astype(int).tolist(), strict=True):
        print(f'    "{name}": {tuple(row)},')


if __name__ == "__main__":
    main()
