"""How well and how quickly the Tetris bot plays, on seeds that were not used for fitting."""

import argparse
import random
import time
from statistics import mean

from report import heading, percentile, row

from fourfall.tetris import Action, Bot, Ending, Game
from fourfall.tetris.bot import solo
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.moves.perfect import Finder

SEEDS, GARBAGE_ROWS, DIGGING_PIECES = range(1, 21), 10, 200
LONG_DIG, LONG_DIG_SEEDS = 100, range(1, 41)
OPENERS = (
    (["###.....##", "###....###", "###...####", "###....###"], "I,*p4"),
    (["####....##", "####...###", "####..####", "####...###"], "*p4"),
    (["######...."] * 4, "T,*p4"),
)


def digs_out(bot: Bot, seed: int) -> bool:
    holes = random.Random(seed).choices(range(10), k=GARBAGE_ROWS)
    game = Game(mode="marathon", seed=seed, stack=["#" * x + "." + "#" * (9 - x) for x in holes])
    while "#" in "".join(game.stack) and game.pieces < DIGGING_PIECES and not game.over:
        solo.play(game, bot.plan, game.pieces + 1)
    return "#" not in "".join(game.stack)


def pieces_to_dig(bot: Bot, seed: int) -> int:
    game = Game(mode="dig", goal=LONG_DIG, seed=seed)
    solo.play(game, bot.plan, 1_000)
    if game.ending is not Ending.GOAL:
        raise SystemExit(f"The bot did not finish the Dig with seed {seed}.")
    return game.pieces


def clears(bot: Bot, stack: list[str], queue: str) -> bool:
    game = Game(mode="practice", seed=1, stack=stack, queue=queue)
    return any(game.place(bot.rank(game)[0][0]).perfect for _ in queue)


def perfect_clears_made(bot: Bot) -> list[bool]:
    """For each solvable queue of the openers."""
    finder = Finder()
    return [
        clears(bot, stack, queue)
        for stack, pattern in OPENERS
        for queue in Pattern.parse(pattern)
        if any(finder.ways(stack, queue))
    ]


def finishes_marathon(bot: Bot, seed: int) -> bool:
    game = Game(seed=seed)
    solo.play(game, bot.plan, 1_000)
    return game.ending is Ending.GOAL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pieces", type=int, default=5_000)
    pieces, bot, times = parser.parse_args().pieces, Bot(), []
    bot.plan(Game())  # compile, or load from disk, off the clock

    def timed(game: Game) -> list[Action]:
        started = time.perf_counter()
        taps = bot.plan(game)
        times.append(1000 * (time.perf_counter() - started))
        return taps

    heading("Measure", "Result")
    row("Marathons finished", f"{sum(finishes_marathon(bot, s) for s in SEEDS)} of {len(SEEDS)}")
    row(
        f"Dug out of {GARBAGE_ROWS} rows of garbage",
        f"{sum(digs_out(bot, s) for s in SEEDS)} of {len(SEEDS)}",
    )
    dug = [pieces_to_dig(bot, seed) for seed in LONG_DIG_SEEDS]
    row(f"Pieces for a Dig of {LONG_DIG} lines, mean of {len(dug)} games", f"{mean(dug):.1f}")
    made = perfect_clears_made(bot)
    row("Solvable perfect clears made, from three openers", f"{sum(made):,} of {len(made):,}")
    games = [solo.play(Game(mode="zen", seed=seed), timed, pieces) for seed in SEEDS]
    total = solo.SoloResult(*map(sum, zip(*games, strict=True)))
    row(f"Top-outs in {len(SEEDS)} games of {pieces:,} pieces", total.top_outs)
    row(
        "Lines cleared by four-line clears or T-spins", f"{total.difficult_lines / total.lines:.1%}"
    )
    row(
        "A plan, median and 99th percentile, ms",
        f"{percentile(times, 0.5):.1f} and {percentile(times, 0.99):.1f}",
    )


if __name__ == "__main__":
    main()
