"""The piece in play: its moves, its lock delay, and whether it has spun."""

from fourfall._support.copying import shallow_copy
from fourfall.tetris.rules.pieces import HALF, Piece
from fourfall.tetris.rules.scoring import UPGRADING_KICK, Spin, spin_of
from fourfall.tetris.rules.stack import Stack

MOVE_LIMIT = 15
# A piece that never lands uses none of its moves, and beside a tower it could kick upwards for
# ever. No real play needs this many.
CLIMB_LIMIT = 64


class FallingPiece:
    def __init__(self, piece: Piece, stack: Stack) -> None:
        self.piece = piece
        self.room = stack.room_below(piece)
        self.lowest = piece.bottom
        self.has_landed = self.room == 0
        self.moves = 0  # since it landed, at its lowest row so far
        self._climbs = 0
        self.stack = stack
        self._spun = self._upgraded = False

    def __copy__(self) -> "FallingPiece":
        return shallow_copy(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FallingPiece) and vars(self) == vars(other)

    @property
    def is_near_climb_limit(self) -> bool:
        return self._climbs + MOVE_LIMIT >= CLIMB_LIMIT

    @property
    def ghost(self) -> Piece:
        kind, state, x, y = self.piece
        return Piece(kind, state, x, y - self.room)

    @property
    def must_lock(self) -> bool:
        return self.room == 0 and self.moves >= MOVE_LIMIT

    @property
    def spin(self) -> Spin:
        return spin_of(self.stack, self.piece, self._upgraded) if self._spun else Spin.NONE

    def can_shift(self, step: int) -> bool:
        kind, state, x, y = self.piece
        return self.stack.fits(Piece(kind, state, x + step, y))

    def shift(self, step: int) -> bool:
        if not self.can_shift(step):
            return False
        kind, state, x, y = self.piece
        self._spun = False
        self._move_to(Piece(kind, state, x + step, y))
        return True

    def turn(self, quarters: int) -> bool:
        turned = self.stack.turned(self.piece, quarters)
        if turned is None:
            return False
        piece, kick = turned
        if piece.y > self.piece.y:
            if self._climbs >= CLIMB_LIMIT:
                return False
            self._climbs += 1
        self._spun, self._upgraded = True, kick == UPGRADING_KICK and quarters != HALF
        self._move_to(piece)
        return True

    def fall(self, rows: int) -> int:
        """Fall as many of `rows` as there is room for, and return how many that was."""
        rows = min(rows, self.room)
        if rows:
            kind, state, x, y = self.piece
            self._spun = False
            self._arrive(Piece(kind, state, x, y - rows), self.room - rows)
        return rows

    def _move_to(self, piece: Piece) -> None:
        self.moves += self.has_landed
        self._arrive(piece, self.stack.room_below(piece))

    def _arrive(self, piece: Piece, room: int) -> None:
        self.piece, self.room = piece, room
        if piece.bottom < self.lowest:
            self.lowest, self.moves, self._climbs, self.has_landed = piece.bottom, 0, 0, False
        if room == 0:
            self.has_landed = True
