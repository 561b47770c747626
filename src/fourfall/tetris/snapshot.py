"""Where a game stands between two pieces, and what a lock does to that."""

from typing import NamedTuple

from fourfall.tetris import garbage
from fourfall.tetris.garbage import Waiting
from fourfall.tetris.pieces import Piece
from fourfall.tetris.scoring import Chains, Clear, Spin, score_lock
from fourfall.tetris.stack import Stack


class Snapshot(NamedTuple):
    """Immutable, so an undo only has to keep an earlier one."""

    stack: Stack
    held: str | None
    dealt: int = 0  # how many pieces have left the bag
    score: int = 0
    lines: int = 0
    pieces: int = 0
    chains: Chains = Chains()
    waiting: Waiting = ()
    attacks_received: int = 0
    sent: int = 0  # rows of garbage, beyond those that cancelled some

    def after_lock(
        self, piece: Piece, spin: Spin, level: int, drop_points: int
    ) -> tuple["Snapshot", Clear]:
        stack, rows = self.stack.with_piece(piece)
        clear, chains = score_lock(rows, spin, stack.is_empty, level, self.chains)
        score, lines = self.score + drop_points + clear.points, self.lines + len(rows)
        attack, tally = clear.attack, (score, lines, self.pieces + 1, chains)
        sent = self.sent + max(attack - garbage.total(self.waiting), 0)
        waiting = garbage.without(self.waiting, attack) if attack else self.waiting
        return Snapshot(
            stack, self.held, self.dealt, *tally, waiting, self.attacks_received, sent
        ), clear
