"""One piece's turn: how the game stood before it, what was pressed, and where the piece went."""

from typing import NamedTuple

from fourfall.tetris.moves.finesse import Presses, finesse
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.scoring import Spin
from fourfall.tetris.rules.snapshot import Snapshot


class Turn(NamedTuple):
    """`moves` are the presses of left, right and the turns since the piece came, or was swapped."""

    before: Snapshot
    piece: Piece
    spin: Spin
    moves: int
    falls_at_once: bool

    def fewer_presses(self) -> Presses | None:
        """Those that would have done it, if there was a finesse fault.

        A spin needs its soft drop, and at instant gravity no piece is free, so neither is judged.
        """
        if not self.moves or self.spin is not Spin.NONE or self.falls_at_once:
            return None
        best = finesse(self.before.stack, self.piece)
        return best if best is not None and len(best) < self.moves else None

    @property
    def faults(self) -> int:
        best = self.fewer_presses()
        return 0 if best is None else self.moves - len(best)
