"""The children of a position at once: each lane is the position after one move."""

from typing import NamedTuple

from fourfall._native.compiler import inlined
from fourfall._native.lanes import LANES, Lanes, spread
from fourfall.connect4.solving.exact import bitboard
from fourfall.connect4.solving.exact.shape import BoardShape


class Children(NamedTuple):
    """Bitboards, where "ours" is the side that makes the move."""

    move: Lanes  # the new disc; zero in the lanes that hold no child
    ours: Lanes
    ours_before: int
    theirs: int
    occupied: Lanes
    playable: Lanes
    threats: Lanes  # ours
    replies: Lanes  # those that do not lose at once


@inlined
def expand(shape: BoardShape, mover: int, occupied: int, moves: int) -> Children:
    """For as many of `moves` as there are lanes, from the left."""
    move = spread(moves) if shape.columns > LANES else shape.column_cells & moves
    ours, filled = move | mover, move | occupied
    playable = bitboard.playable(shape, filled)
    threats = bitboard.threats(shape, ours, filled)
    replies = bitboard.safe_moves(playable, threats)
    return Children(move, ours, mover, mover ^ occupied, filled, playable, threats, replies)
