"""Every place where a piece can come to rest, found for all places at once."""

from fourfall.tetris.moves.routes import all_rests, fitting, quick_route, tables
from fourfall.tetris.rules.falling import MOVE_LIMIT, FallingPiece
from fourfall.tetris.rules.pieces import STATES, Piece
from fourfall.tetris.rules.scoring import Spin, best_of, spin_of
from fourfall.tetris.rules.stack import MARGIN, Stack

Rests = list[tuple[Piece, Spin]]
MOST_ROUNDS = 100
_ALL = range(len(STATES))


def rests_of(falling: FallingPiece, falls_at_once: bool) -> Rests:
    """Each set of cells once, with the best spin that reaches it."""
    flood = _FloodFill(falling, falls_at_once)
    if not falling.is_near_climb_limit:
        if flood.spread(MOVE_LIMIT - falling.moves - 1):
            return flood.rests()
        sure = set(flood.rests())  # The others may take too many moves, so each needs a route.
        if flood.spread(MOST_ROUNDS) and all(
            rest in sure or quick_route(falling, *rest, falls_at_once) for rest in flood.rests()
        ):
            return flood.rests()
    return all_rests(falling, falls_at_once)


class _FloodFill:
    """It spreads by one shift or turn at a time, with any fall that can follow."""

    def __init__(self, falling: FallingPiece, falls_at_once: bool) -> None:
        self._falling, self._falls_at_once = falling, falls_at_once
        stack, piece = falling.stack, falling.piece
        self._stride, well = stack.well.stride, stack.well
        _, self._turns = tables(piece.kind, self._stride)
        # All places in the open air are alike, so a piece up there starts just above the stack.
        is_in_open_air = piece.y > len(stack.rows) and not (falling.has_landed or falls_at_once)
        top = len(stack.rows) + 1 if is_in_open_air else well.height
        self._fits = fitting(stack, piece.kind, top)
        self._turned, self._upgraded = [0] * len(_ALL), [0] * len(_ALL)
        if is_in_open_air:
            starts = [fits & -well.bit(-MARGIN, top) for fits in self._fits]
        else:
            starts = [well.bit(piece.x, piece.y) * (state == piece.state) for state in STATES]
        self._reached = [self._fallen(*pair) for pair in zip(starts, self._fits, strict=True)]
        self._fresh = self._reached.copy()

    def spread(self, most_moves: int) -> bool:
        """Returns whether it reached everything within so many more moves."""
        fresh = self._fresh
        for _ in range(most_moves):
            arrived = self._moved(fresh)
            for state in _ALL:
                new = arrived[state] & ~self._reached[state]
                fresh[state] = new and self._fallen(new, self._fits[state]) & ~self._reached[state]
                self._reached[state] |= fresh[state]
            if not any(fresh):
                return True
        return False

    def rests(self) -> Rests:
        stack, kind, stride = self._falling.stack, self._falling.piece.kind, self._stride
        found: dict[int, tuple[Piece, Spin]] = {}
        for index, state in enumerate(STATES):
            places, mask = (
                self._reached[index] & ~(self._fits[index] << stride),
                stack.well.masks[kind][state],
            )
            while places:
                bit = places.bit_length() - 1
                places ^= 1 << bit
                if mask << bit not in found:
                    piece = Piece(kind, state, bit % stride - MARGIN, bit // stride - MARGIN)
                    spin = self._spin(stack, piece, index, bit) if kind == "T" else Spin.NONE
                    found[mask << bit] = piece, spin
        return list(found.values())

    def _spin(self, stack: Stack, piece: Piece, state: int, bit: int) -> Spin:
        spin = Spin.NONE
        if self._turned[state] >> bit & 1:
            spin = spin_of(stack, piece, bool(self._upgraded[state] >> bit & 1))
        return best_of(spin, self._falling.spin) if piece == self._falling.piece else spin

    def _moved(self, fresh: list[int]) -> list[int]:
        fits = self._fits
        arrived = [(places << 1 | places >> 1) & fits[state] for state, places in enumerate(fresh)]
        for state, places in enumerate(fresh):
            for after, tries in self._turns[state] if places else ():
                unturned = places
                for by, upgrades in tries:
                    kicked = (unturned << by if by >= 0 else unturned >> -by) & fits[after]
                    if kicked:
                        arrived[after] |= kicked
                        self._turned[after] |= kicked
                        self._upgraded[after] |= kicked if upgrades else 0
                        unturned ^= kicked >> by if by >= 0 else kicked << -by
                        if not unturned:
                            break
        return arrived

    def _fallen(self, places: int, fits: int) -> int:
        """These places and those beneath them or, at instant gravity, only where they land."""
        distance, passable = self._stride, fits
        while passable:  # each round falls twice as far as the last
            places |= places >> distance & passable
            passable &= passable >> distance
            distance *= 2
        return places & ~(fits << self._stride) if self._falls_at_once else places
