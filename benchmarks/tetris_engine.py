"""Random placements per second: fourfall's Tetris engine beside the `tetris` package's."""

import random
import time
from collections.abc import Callable

import tetris
from report import heading, row

from fourfall.tetris import Action, Game

PLACEMENTS = 30_000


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


def rate(play: Callable[[], None]) -> str:
    started = time.perf_counter()
    play()
    return f"{PLACEMENTS / (time.perf_counter() - started):,.0f}"


if __name__ == "__main__":
    heading("Engine", "Placements per second")
    row("fourfall", rate(ours))
    row("`tetris` package", rate(theirs))
