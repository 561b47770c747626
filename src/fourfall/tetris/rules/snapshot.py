"""Where a game stands between two pieces, and what a lock does to that."""

from typing import NamedTuple

from fourfall.tetris.rules import garbage
from fourfall.tetris.rules.garbage import Attack, Waiting
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.scoring import Chains, Clear, Spin, Statistics, score_lock
from fourfall.tetris.rules.stack import Stack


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
    dig_rows: int = 0  # how many of a Dig's rows have come in
    statistics: Statistics = Statistics()

    def after_lock(
        self, piece: Piece, spin: Spin, level: int, drop_points: int
    ) -> tuple["Snapshot", Clear]:
        stack, rows = self.stack.with_piece(piece)
        clear, chains = score_lock(rows, spin, stack.is_empty, level, self.chains)
        score, lines = self.score + drop_points + clear.points, self.lines + len(rows)
        attack, tally = clear.attack, (score, lines, self.pieces + 1, chains)
        sent = self.sent + max(attack - garbage.total(self.waiting), 0)
        waiting = garbage.without(self.waiting, attack) if attack else self.waiting
        rest = waiting, self.attacks_received, sent, self.dig_rows, self.statistics
        return Snapshot._make((stack, self.held, self.dealt, *tally, *rest)), clear

    def receiving(self, attack: Attack) -> "Snapshot":
        count = self.attacks_received + 1
        return self._replace(waiting=(*self.waiting, attack), attacks_received=count)

    def after_rise(self, rows: list[str]) -> tuple["Snapshot", bool]:
        """The snapshot after garbage rises, and whether it fitted. If not, the stack stays."""
        stack, waiting = self.stack.lifted(rows), garbage.without(self.waiting, len(rows))
        return self._replace(stack=stack or self.stack, waiting=waiting), stack is not None
