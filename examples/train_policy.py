"""Train a linear policy to beat the beginner level, with REINFORCE and nothing but NumPy.

It needs the extra `rl`. Run it with: python examples/train_policy.py [ROUNDS]
"""

import sys

import gymnasium
import numpy as np

GAMES_PER_ROUND, LEARNING_RATE, DISCOUNT = 500, 0.01, 0.9


def play(env: gymnasium.Env, weights: np.ndarray, chance: np.random.Generator) -> tuple:
    """One game's reward, and the change of weights that would make its moves likelier."""
    (board, info), gradient, is_over = env.reset(), np.zeros_like(weights), False
    while not is_over:
        features = np.append(board, 1)
        logits = np.where(info["action_mask"], weights @ features, -np.inf)
        odds = np.exp(logits - logits.max())
        odds /= odds.sum()
        column = chance.choice(len(odds), p=odds)
        gradient = DISCOUNT * gradient + np.outer(np.eye(len(odds))[column] - odds, features)
        board, reward, is_over, _, info = env.step(column)
    return reward, gradient


def main(rounds: str = "10") -> None:
    env = gymnasium.make("fourfall.envs:ConnectFour-v0", opponent="beginner")
    board, _ = env.reset(seed=1)
    weights, chance = np.zeros((env.action_space.n, board.size + 1)), np.random.default_rng(1)
    usual_reward = 0.0
    for number in range(int(rounds) + 1):
        wins, rate = 0, LEARNING_RATE if number else 0  # Round 0 shows the untrained policy.
        for _ in range(GAMES_PER_ROUND):
            reward, gradient = play(env, weights, chance)
            weights += rate * (reward - usual_reward) * gradient
            usual_reward += (reward - usual_reward) / 100
            wins += reward > 0
        print(f"Round {number}: won {wins / GAMES_PER_ROUND:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
