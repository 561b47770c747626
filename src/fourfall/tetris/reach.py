"""Every place where a piece can come to rest, found for all places at once.

A set of places is an integer, laid out like a set of cells: a place is the corner of the box.
"""

from functools import cache

from fourfall.tetris.falling import MOVE_LIMIT, Falling
from fourfall.tetris.inputs import TURNS
from fourfall.tetris.pieces import HALF, SHAPES, STATES, Piece, kicks, turned_state
from fourfall.tetris.routes import all_rests
from fourfall.tetris.scoring import UPGRADING_KICK, Spin, best_of, spin_of
from fourfall.tetris.stack import MARGIN, Stack

Rests = list[tuple[Piece, Spin]]
_Kick = tuple[int, bool]  # how many bits it moves a place, and whether it makes a mini a full spin
_ALL = range(len(STATES))


def rests_of(falling: Falling, falls_at_once: bool) -> Rests:
    """Each set of cells once, with the best spin that reaches it."""
    flood = _Flood(falling, falls_at_once)
    if flood.spread(MOVE_LIMIT - falling.moves - 1) and not falling.is_near_climb_limit:
        return flood.rests()
    return all_rests(falling, falls_at_once)  # the limit on moves may matter, so count them


@cache
def _tables(kind: str, stride: int) -> tuple[list[list[int]], list[list[tuple[int, list[_Kick]]]]]:
    """By state: the offsets of the cells, and for each turn its new state and its kicks."""

    def turn(state: str, quarters: int) -> tuple[int, list[_Kick]]:
        after = turned_state(state, quarters)
        tries = enumerate(kicks(kind, state, after))
        upgrading = UPGRADING_KICK if quarters != HALF else None
        return STATES.index(after), [(y * stride + x, n == upgrading) for n, (x, y) in tries]

    cells = [[y * stride + x for x, y in SHAPES[kind][state]] for state in STATES]
    return cells, [[turn(state, quarters) for quarters in TURNS.values()] for state in STATES]


class _Flood:
    """It spreads by one shift or turn at a time, with any fall that can follow."""

    def __init__(self, falling: Falling, falls_at_once: bool) -> None:
        self._falling, self._falls_at_once = falling, falls_at_once
        stack, piece = falling.stack, falling.piece
        self._stride, well = stack.well.stride, stack.well
        offsets, self._turns = _tables(piece.kind, self._stride)
        # All places in the open air are alike, so a piece up there starts just above the stack.
        is_in_open_air = piece.y > len(stack.rows) and not (falling.has_landed or falls_at_once)
        top = len(stack.rows) + 1 if is_in_open_air else well.height
        within = well.bit(-MARGIN, top + 1) - 1
        solid = stack.solid
        self._fits = [
            within & ~(solid >> a | solid >> b | solid >> c | solid >> d) for a, b, c, d in offsets
        ]
        self._turned, self._upgraded = [0] * len(_ALL), [0] * len(_ALL)
        if is_in_open_air:
            starts = [fits & -well.bit(-MARGIN, top) for fits in self._fits]
        else:
            starts = [well.bit(piece.x, piece.y) * (state == piece.state) for state in STATES]
        self._reached = [self._fallen(*pair) for pair in zip(starts, self._fits, strict=True)]

    def spread(self, most_moves: int) -> bool:
        """Returns whether it reached everything within so many moves."""
        fresh = self._reached.copy()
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
