"""Two games that send each other garbage."""

from fourfall.tetris.game.game import Game, engine_of
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.rules.modes import Mode


class Duel:
    """Both sides get the same pieces. Garbage waits `delay` milliseconds."""

    def __init__(self, seed: int, delay: int = 0) -> None:
        self.games = [Game(mode=Mode.PRACTICE, seed=seed) for _ in range(2)]
        self.attack, self._delay = [0, 0], delay

    def place(self, side: int, placement: Placement) -> None:
        game, other = self.games[side], self.games[1 - side]
        before = engine_of(game).snapshot.sent
        self.attack[side] += game.place(placement).attack
        other.receive(engine_of(game).snapshot.sent - before, self._delay)
