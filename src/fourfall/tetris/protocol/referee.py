"""A match between two bots in other processes."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack

from fourfall.tetris.protocol.guest import Guest
from fourfall.tetris.versus import Duel, ForfeitError, Result, take_turns


def play_games(
    guests: Sequence[Guest], seeds: Iterable[int], most_pieces: int
) -> Generator[Result, None, None]:
    """They take turns to move first. A bot that forfeits starts afresh for the next game."""
    with ExitStack() as running:
        for guest in guests:
            running.callback(guest.close)
        for number, seed in enumerate(seeds):
            result = _failed_start(guests, seed) or take_turns(
                guests, seed, number % 2, most_pieces
            )
            if result.is_forfeit and result.loser is not None:
                guests[result.loser].close()
            yield result


def _failed_start(guests: Sequence[Guest], seed: int) -> Result | None:
    """Both are ready before either is shown a position."""
    for side, guest in enumerate(guests):
        try:
            guest.start()
        except ForfeitError as fault:
            return Duel(seed).result(side, str(fault), is_forfeit=True)
    return None
