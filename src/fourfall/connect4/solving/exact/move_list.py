"""A node's moves, kept in memory between examining them in vectors and searching them one by one.

A list is a row of *groups*, and a group holds one vector for each field below. A move is known by
the address of its lane in its group's first field.
"""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import LANES, Lanes, highest, select
from fourfall._native.memory import VECTOR_BYTES, WORD_BYTES, read_like, words_at, write_lanes
from fourfall.connect4.solving.exact.bitboard import BoardShape, Children
from fourfall.connect4.solving.exact.ordering import RANK_BITS
from fourfall.connect4.solving.exact.table import TableSlots

# Offsets of the fields. A bitboard has the room of two vectors, since it may be wide.
_RANK, _LOWER, _UPPER, _BUCKET, _CHECK, _TAIL, _OCCUPIED, _, _REPLIES, _, GROUP_BYTES = range(
    0, 11 * VECTOR_BYTES, VECTOR_BYTES
)
# A stored rank is: not put off | still to do | the move's rank | its offset. It fits 31 bits.
_OFFSET_BITS = 13
_TO_DO = 1 << RANK_BITS + _OFFSET_BITS
_NOT_PUT_OFF = _TO_DO << 1


@inlined
def list_bytes(shape: BoardShape) -> int:
    return (shape.columns + LANES - 1) // LANES * GROUP_BYTES


@inlined
def add_group(
    shape: BoardShape,
    moves: int,
    size: int,
    children: Children,
    places: TableSlots,
    bounds: tuple[Lanes, Lanes],
    ranks: Lanes,
    wanted: Lanes,
) -> int:
    """Add the `wanted` children to a list of `size` bytes, and return its new size."""
    group, offsets = moves + size, shape.lane_numbers * WORD_BYTES + size
    write_lanes(group + _RANK, wanted & (_NOT_PUT_OFF | _TO_DO | ranks << _OFFSET_BITS | offsets))
    write_lanes(group + _LOWER, bounds[0])
    write_lanes(group + _UPPER, bounds[1])
    write_lanes(group + _BUCKET, places.buckets)
    write_lanes(group + _CHECK, places.checks)
    if shape.words > 1:
        write_lanes(group + _TAIL, places.tails)
    write_lanes(group + _OCCUPIED, children.occupied)
    write_lanes(group + _REPLIES, children.replies)
    return size + GROUP_BYTES


@inlined
def best_move(shape: BoardShape, moves: int, size: int) -> int:
    """The address of the move with the highest rank, or 0 if all are done."""
    ranks = read_like(moves + _RANK, shape.lane_numbers)
    for group in range(GROUP_BYTES, list_bytes(shape), GROUP_BYTES):
        others = read_like(moves + group + _RANK, ranks) & -(group < size)
        ranks = select(ranks < others, others, ranks)
    best = highest(ranks)
    return moves + (best & (1 << _OFFSET_BITS) - 1) if best else 0


@inlined
def strike_out(move: int) -> None:
    words_at(move + _RANK)[0] = 0


@inlined
def put_off(move: int) -> bool:
    """Rank a move below all that have not been put off. False if that was done before."""
    rank = words_at(move + _RANK)[0]
    words_at(move + _RANK)[0] = rank & ~_NOT_PUT_OFF
    return rank >= _NOT_PUT_OFF


@inlined
def child(shape: BoardShape, move: int) -> tuple[int, int]:
    """The occupied cells after a move, and the safe replies."""
    return read_like(move + _OCCUPIED, shape.board), read_like(move + _REPLIES, shape.board)


@inlined
def bounds(move: int) -> tuple[int, int]:
    return words_at(move + _LOWER)[0], words_at(move + _UPPER)[0]


@inlined
def place(move: int) -> tuple[int, int, int]:
    """Its lane of `TableSlots`."""
    return words_at(move + _BUCKET)[0], words_at(move + _CHECK)[0], words_at(move + _TAIL)[0]
