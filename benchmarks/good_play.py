"""The players of the games that book.py and explain.py measure."""

import random

from fourfall.connect4 import Verdict

GAMES = 50
BEST_MOVE_SHARE = 0.7  # otherwise a good player picks any move that keeps the result


def good_move(verdicts: dict[int, Verdict], rng: random.Random) -> int:
    best = max(verdicts.values(), key=lambda verdict: verdict.score)
    key = "score" if rng.random() < BEST_MOVE_SHARE else "result"
    return rng.choice([c for c, v in verdicts.items() if getattr(v, key) == getattr(best, key)])
