"""Each player's accuracy in reviewed 7x6 games: every level against a random mover and `strong`.

Usage: python benchmarks/accuracy.py [GAMES]
"""

import random
import sys
from statistics import mean

from fourfall.connect4 import Computer, Level, Player, Position, review
from fourfall.connect4.opponents import Chooser

RANDOM = "random"
GAMES = 10


def chooser(name: str, seed: int) -> Chooser:
    if name != RANDOM:
        return Computer(name, seed=seed).choose
    choose = random.Random(seed).choice
    return lambda position: choose(position.legal_moves)


def accuracies(one: str, other: str, game: int) -> tuple[float, float]:
    seat = Player.SECOND if game % 2 else Player.FIRST
    players = {seat: chooser(one, 2 * game), seat.opponent: chooser(other, 2 * game + 1)}
    position = Position()
    while not position.outcome:
        position = position.play(players[position.turn](position))
    reviewed = review(position)
    return reviewed.accuracy(seat), reviewed.accuracy(seat.opponent)


def main(games: int) -> None:
    for opponent in (RANDOM, Level.STRONG):
        for level in Level:
            results = [accuracies(level, opponent, game) for game in range(games)]
            ours, theirs = map(mean, zip(*results, strict=True))
            print(f"{level:8} {ours:4.0%}   against {opponent:6} {theirs:4.0%}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
