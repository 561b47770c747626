"""How well and how quickly the Tetris bot plays, on seeds that were not used for fitting."""

import argparse
import random
import time

from report import heading, percentile, row

from fourfall.tetris import Action, Bot, Ending, Game
from fourfall.tetris.bot import solo

SEEDS, GARBAGE_ROWS, DIGGING_PIECES = range(1, 21), 10, 200


def digs_out(bot: Bot, seed: int) -> bool:
    holes = random.Random(seed).choices(range(10), k=GARBAGE_ROWS)
    game = Game(mode="marathon", seed=seed, stack=["#" * x + "." + "#" * (9 - x) for x in holes])
    while "#" in "".join(game.stack) and game.pieces < DIGGING_PIECES and not game.over:
        solo.play(game, bot.plan, game.pieces + 1)
    return "#" not in "".join(game.stack)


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
