"""The part of a game that the bot is shown."""

from copy import copy
from typing import NamedTuple

from fourfall.tetris.falling import Falling
from fourfall.tetris.game import Game, engine_of
from fourfall.tetris.stack import Stack


class Situation(NamedTuple):
    """All that the bot may know."""

    stack: Stack
    falling: Falling
    queue: tuple[str, ...]
    held: str | None
    can_hold: bool
    is_back_to_back: bool
    falls_at_once: bool

    @classmethod
    def of(cls, game: Game) -> "Situation":
        engine = engine_of(game)
        stack, chained = engine.snapshot.stack, engine.snapshot.chains.difficult > 0
        falling = copy(engine.falling)
        return cls(
            stack, falling, game.queue, game.held, game.can_hold, chained, engine.falls_at_once
        )
