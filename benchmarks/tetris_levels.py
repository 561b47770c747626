"""Each level of the Tetris bot against the one below it, at their own paces on one clock.

A simulated tidy player, which shares no code with the bot, also plays the lowest three.
"""

import argparse
import random
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from report import heading, row

from fourfall._support.levels import Level
from fourfall._support.score import Score
from fourfall.tetris import Bot, Game, Placement, Spin
from fourfall.tetris.bot.levels import STRENGTHS
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.game.game import Duel
from fourfall.tetris.rules.garbage import DELAY_MS

LONGEST_MS = 600_000  # a longer game is a draw
TIDY_PACE = 0.5
HEIGHT, LINES, HOLES, BUMPINESS = -0.51, 0.76, -0.36, -0.18  # Yiyuan Lee's well-known weights


class Side(NamedTuple):
    pieces_per_second: float
    choose: Callable[[Game, random.Random], Placement]


def level_side(level: Level, bot: Bot) -> Side:
    strength = STRENGTHS[level]

    def choose(game: Game, chance: random.Random) -> Placement:
        situation = VisibleState.of(game)._replace(is_versus=True)
        return strength.choose(situation, bot.planner, chance)

    return Side(strength.pieces_per_second, choose)


def tidy_choice(game: Game, chance: random.Random) -> Placement:
    """The tidiest hard drop of the falling piece. It never holds, and looks at no preview."""
    rows = [{x for x, cell in enumerate(line) if cell != "."} for line in game.stack[::-1]]

    def is_hard_drop(placement: Placement) -> bool:
        is_covered = any(x in above for x, y in placement.piece.cells for above in rows[y:])
        return not (placement.holds or is_covered) and placement.spin is Spin.NONE

    placements = game.placements()
    drops = list(filter(is_hard_drop, placements)) or placements
    return max(drops, key=lambda each: tidiness(rows, each, game.columns))


def tidiness(rows: list[set[int]], placement: Placement, columns: int) -> float:
    after = [set(blocks) for blocks in rows] + [set() for _ in placement.piece.cells]
    for x, y in placement.piece.cells:
        after[y].add(x)
    left = [blocks for blocks in after if len(blocks) < columns]
    tops = {x: y + 1 for y, blocks in enumerate(left) for x in blocks}
    heights = [tops.get(x, 0) for x in range(columns)]
    return (
        HEIGHT * sum(heights)
        + LINES * (len(after) - len(left))
        + HOLES * (sum(heights) - sum(map(len, left)))
        + BUMPINESS * sum(abs(one - other) for one, other in pairwise(heights))
    )


def timed_game(sides: tuple[Side, Side], seed: int) -> tuple[float, int]:
    """The points of the first side, and the game's milliseconds."""
    duel, chance = Duel(seed, DELAY_MS), random.Random(seed)
    pauses = [round(1000 / side.pieces_per_second) for side in sides]
    due, now = list(pauses), 0
    while min(due) < LONGEST_MS:
        side = due.index(min(due))
        for game in duel.games:
            game.advance(due[side] - now)
        now, due[side] = due[side], due[side] + pauses[side]
        duel.place(side, sides[side].choose(duel.games[side], chance))
        if duel.games[side].over:
            return float(side), now
    return 0.5, now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    seeds, bot = range(1, parser.parse_args().games + 1), Bot()
    sides = {str(level): level_side(level, bot) for level in Level}
    matches = [("tidy", level) for level in list(sides)[:3]]
    matches += [(upper, lower) for lower, upper in pairwise(sides)]
    sides["tidy"] = Side(TIDY_PACE, tidy_choice)
    heading("Match", "Won", "Drawn", "Lost", "Median seconds")
    for one, other in matches:
        games = [timed_game((sides[one], sides[other]), seed) for seed in seeds]
        points, times = zip(*games, strict=True)
        row(f"`{one}` against `{other}`", *Score.of(points), round(median(times) / 1000))


if __name__ == "__main__":
    main()
