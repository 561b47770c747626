"""Two games that send each other garbage, and a way for two programs to play them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fourfall.tetris.game import Game, engine_of
from fourfall.tetris.modes import Mode
from fourfall.tetris.placement import Placement

MOST_PIECES = 2_000  # for each side; a longer game is a draw


class ForfeitError(Exception):
    """A player cannot go on. The message says what it did, as in "sent no answer"."""


class Player(Protocol):
    def think(self, game: Game) -> None:
        """Start on this position, and return at once."""

    def choose(self, game: Game) -> Placement:
        """Only the waiting garbage can have changed since `think`."""


class Result(NamedTuple):
    loser: int | None
    cause: str
    is_forfeit: bool
    pieces: tuple[int, ...]
    attack: tuple[int, ...]

    def points(self, side: int) -> float:
        return 0.5 if self.loser is None else float(self.loser != side)


class Duel:
    """Both sides get the same pieces. Garbage waits `delay` milliseconds."""

    def __init__(self, seed: int, delay: int = 0) -> None:
        self.games = [Game(mode=Mode.PRACTICE, seed=seed) for _ in range(2)]
        self._attack, self._delay = [0, 0], delay

    def place(self, side: int, placement: Placement) -> None:
        game, other = self.games[side], self.games[1 - side]
        before = engine_of(game).snapshot.sent
        self._attack[side] += game.place(placement).attack
        other.receive(engine_of(game).snapshot.sent - before, self._delay)

    def result(self, loser: int | None, cause: str, *, is_forfeit: bool = False) -> Result:
        pieces = tuple(game.pieces for game in self.games)
        return Result(loser, cause, is_forfeit, pieces, tuple(self._attack))


def take_turns(
    players: Sequence[Player], seed: int, first: int = 0, most_pieces: int = MOST_PIECES
) -> Result:
    """Both think at the same time, so that neither can think on the other's clock."""
    duel, order, side = Duel(seed), (first, 1 - first), first
    try:
        for _ in range(most_pieces):
            for side in order:
                players[side].think(duel.games[side])
            for side in order:
                duel.place(side, players[side].choose(duel.games[side]))
                if duel.games[side].over:
                    return duel.result(side, "topped out")
    except ForfeitError as fault:
        return duel.result(side, str(fault), is_forfeit=True)
    return duel.result(None, f"both placed {most_pieces:,} pieces")
