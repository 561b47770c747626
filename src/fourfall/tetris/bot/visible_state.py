"""What the bot is shown of a game, and how hard it may think about it."""

from typing import NamedTuple

from fourfall.tetris.game.engine import dig_rows_left
from fourfall.tetris.game.game import PREVIEWS, Game
from fourfall.tetris.game.placement import PlacementStart
from fourfall.tetris.rules.modes import MODES

USUAL_NODES, UNLIMITED = 20_000, 1 << 60


class VisibleState(NamedTuple):
    """All that the bot may know. It is not told where waiting garbage has its holes."""

    start: PlacementStart
    queue: tuple[str, ...]
    held: str | None
    combo: int
    is_back_to_back: bool
    pending: int
    is_versus: bool
    to_dig: int = 0  # the rows of a Dig's garbage that are in the well

    @classmethod
    def of(cls, game: Game) -> "VisibleState":
        engine, chains = game.engine, (game.combo, game.back_to_back > 0)
        is_versus = MODES[game.mode].has_opponent or engine.snapshot.attacks_received > 0
        aims = is_versus, dig_rows_left(engine.snapshot) if engine.mode.digs else 0
        return cls(PlacementStart.of(engine), game.queue, game.held, *chains, game.pending, *aims)


class Effort(NamedTuple):
    """The positions that it may weigh, its time, and how many pieces it looks at.

    Plain play is a beginner's: straight drops, any clear that offers, and no perfect clears sought.
    """

    nodes: int = USUAL_NODES
    seconds: float | None = None
    depth: int = 1 + PREVIEWS
    is_plain: bool = False
