"""The places where the falling piece, or the one that a hold brings, can come to rest."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fourfall._support.copying import shallow_copy
from fourfall.tetris.game.engine import GameEngine
from fourfall.tetris.moves.reach import rests_of
from fourfall.tetris.moves.routes import route, spawned
from fourfall.tetris.rules.falling import FallingPiece
from fourfall.tetris.rules.inputs import AT_ONCE, Action, row_time
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.scoring import Spin


class PlacementStart(NamedTuple):
    """All that decides which placements there are."""

    falling: FallingPiece
    after_hold: FallingPiece | None
    falls_at_once: bool

    @classmethod
    def of(cls, engine: GameEngine) -> "PlacementStart":
        snapshot, falls_at_once = engine.snapshot, row_time(engine.level) == AT_ONCE
        incoming = snapshot.held or engine.bag.deal(snapshot.dealt, 1)[0]
        after_hold = spawned(snapshot.stack, incoming, falls_at_once) if engine.can_hold else None
        return cls(shallow_copy(engine.falling), after_hold, falls_at_once)

    def placements(self) -> list["Placement"]:
        return [
            Placement(piece, spin, holds, self)
            for holds, falling in ((False, self.falling), (True, self.after_hold))
            if falling
            for piece, spin in rests_of(falling, self.falls_at_once)
        ]


@dataclass(slots=True, unsafe_hash=True)  # not frozen, which would double the cost of making one
class Placement:
    """Where a `piece` comes to rest, with the best `spin` that gets it there."""

    piece: Piece
    spin: Spin
    holds: bool
    start: PlacementStart = field(repr=False, compare=False)

    @property
    def taps(self) -> tuple[Action, ...]:
        """The taps that play it, if made at once with no key held. They are found on demand."""
        start = self.start
        falling = start.after_hold if self.holds else start.falling
        if not (taps := falling and route(falling, self.piece, self.spin, start.falls_at_once)):
            raise ValueError("that placement has been changed, and the piece cannot get there")
        return (*[Action.HOLD] * self.holds, *taps)
