"""Each level of the Tetris bot against the one below it, at their own paces on one clock."""

import argparse
import random
from itertools import pairwise

from report import heading, row

from fourfall._support.score import Score
from fourfall.tetris import Bot
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.levels import STRENGTHS, Strength
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.game.game import Duel
from fourfall.tetris.rules.garbage import DELAY_MS

LONGEST_MS = 600_000  # a longer game is a draw


def timed_game(bot: Bot, levels: tuple[Strength, Strength], seed: int) -> float:
    """The points of the first level."""
    duel, chance = Duel(seed, DELAY_MS), random.Random(seed)
    pauses = [round(1000 / level.pieces_per_second) for level in levels]
    due, now = list(pauses), 0
    while min(due) < LONGEST_MS:
        side = due.index(min(due))
        for game in duel.games:
            game.advance(due[side] - now)
        now, due[side] = due[side], due[side] + pauses[side]
        ranked = ranking(VisibleState.of(duel.games[side]), bot.planner, levels[side].effort)
        duel.place(side, levels[side].pick(ranked, chance))
        if duel.games[side].over:
            return float(side)
    return 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    seeds, bot = range(1, parser.parse_args().games + 1), Bot()
    heading("Match", "Won", "Drawn", "Lost")
    for lower, upper in pairwise(STRENGTHS):
        points = [timed_game(bot, (STRENGTHS[upper], STRENGTHS[lower]), seed) for seed in seeds]
        row(f"`{upper}` against `{lower}`", *Score.of(points))


if __name__ == "__main__":
    main()
