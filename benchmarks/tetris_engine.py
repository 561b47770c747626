"""The Tetris engine: random placements beside the `tetris` package's, `placements` and `copy`."""

import random
import time
import timeit
from collections.abc import Callable

import tetris
from report import heading, row

from fourfall.tetris import Action, Bot, Game

PLACEMENTS = 30_000
STACKS, MIDDLE_GAME_ROWS, ROUNDS = 200, range(6, 15), 10
LONG_GAME, COPIES = 10_000, 20_000


def placements() -> list[tuple[int, int]]:
    rng = random.Random(1)
    return [(rng.randrange(4), rng.randint(-4, 4)) for _ in range(PLACEMENTS)]


def ours() -> None:
    game = Game(seed=1)
    for turns, shift in placements():
        if game.over:
            game = Game(seed=game.seed + 1)
        for _ in range(turns):
            game.tap(Action.TURN_CW)
        for _ in range(abs(shift)):
            game.tap(Action.LEFT if shift < 0 else Action.RIGHT)
        game.tap(Action.HARD_DROP)


def theirs() -> None:
    game = tetris.BaseGame()
    for turns, shift in placements():
        if game.lost:
            game.reset()
        game.rotate(turns)
        game.drag(shift)
        game.hard_drop()


def middle_games() -> list[Game]:
    """From the bot's play, with garbage coming in."""
    game, bot = Game(mode="zen", seed=1), Bot(nodes=2_000)
    games: list[Game] = []
    while len(games) < STACKS:
        if len(game.stack) in MIDDLE_GAME_ROWS:
            games.append(game.copy())
        elif len(game.stack) < MIDDLE_GAME_ROWS.start:
            game.receive(2, delay=0)
        game.place(bot.rank(game)[0][0])
    return games


def long_game() -> Game:
    """In Zen, whose placements to undo make it the dearest mode to copy."""
    game, rng = Game(mode="zen", seed=1), random.Random(1)
    while game.pieces < LONG_GAME:
        game.tap(rng.choice([Action.LEFT, Action.RIGHT, Action.TURN_CW, Action.HARD_DROP]))
    return game


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """Of processor time for each call, which other programs disturb less than the clock's."""
    return timeit.timeit(work, timer=time.process_time, number=times) / times


if __name__ == "__main__":
    heading("Engine", "Placements per second")
    row("fourfall", f"{PLACEMENTS / seconds(ours):,.0f}")
    row("`tetris` package", f"{PLACEMENTS / seconds(theirs):,.0f}")

    games = middle_games()
    listing = seconds(lambda: [len(game.placements()) for game in games], ROUNDS) / STACKS
    copying = seconds(long_game().copy, COPIES)
    heading("For a search", "Measured")
    row("Calls of `placements` per second, on middle-game stacks", f"{1 / listing:,.0f}")
    row(f"A `copy` after {LONG_GAME:,} pieces, µs", f"{copying * 1e6:.1f}")
