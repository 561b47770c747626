"""The transposition table: what has been proven about positions met before.

An entry is one 64-bit word, so threads share a table without locks:

    check (47 bits) | lower bound (6) | upper bound (6) | log2 of the work it saves (5)

Bounds are on the score of the move that led to the position, and a zero word says nothing.
A bucket has two slots: one keeps the entry that saves most work, the other the newest.

A false hit is impossible. A key names exactly one position, multiplying it by an odd number
permutes the keys, and the bucket's index (the top bits of the product) and the check (the bottom
bits) together hold every bit of the product.
"""

from typing import NamedTuple

import numpy as np

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Bits, Lanes, bit_length, minimum, select
from fourfall._native.memory import MEGABYTE, WORD_BYTES, Block, gather, read_shared, words_at
from fourfall.connect4.solving.exact.bitboard import mirrored
from fourfall.connect4.solving.exact.children import Children
from fourfall.connect4.solving.exact.shape import Shape

WORD_BITS = 64
WORK_BITS, BOUND_BITS = 5, 6
UPPER_SHIFT = WORK_BITS
LOWER_SHIFT = UPPER_SHIFT + BOUND_BITS
CHECK_SHIFT = LOWER_SHIFT + BOUND_BITS
CHECK_BITS = WORD_BITS - CHECK_SHIFT
WORK_MASK, BOUND_MASK = (1 << WORK_BITS) - 1, (1 << BOUND_BITS) - 1
BEYOND = 1 << (BOUND_BITS - 1)  # further from 0 than any score

SLOTS = 2
BUCKET_BYTES = SLOTS * WORD_BYTES
MIXER = 0x2545F4914F6CDD1D  # odd, with its bits well spread
MIRROR_PLIES = 14  # mirror images share a key this early; later, a search seldom meets both
CACHED_INDEX_BITS = 15  # half a megabyte, which fits the processor's own cache
CHUNK_BUCKETS = 1 << 14


class Table:
    """Owns a table's memory. It starts small, and can double in place up to `memory_mb`."""

    def __init__(self, shape: Shape, memory_mb: int | None = None) -> None:
        self._key_bits = shape.bits
        self._fewest_bits = max(CACHED_INDEX_BITS, shape.bits - CHECK_BITS)
        self.index_bits = self._most_bits = self._fewest_bits
        if memory_mb is not None:
            if memory_mb < self.megabytes:
                raise ValueError(
                    f"an exact table for {shape.columns}x{shape.rows} needs "
                    f"memory_mb of at least {self.megabytes:.0f}, not {memory_mb}"
                )
            affordable = (memory_mb * MEGABYTE // BUCKET_BYTES).bit_length() - 1
            self._most_bits = min(affordable, shape.bits)
        self._block = Block(SLOTS << self._most_bits)
        self.address = self._block.address

    @property
    def megabytes(self) -> float:
        return (BUCKET_BYTES << self.index_bits) / MEGABYTE

    @property
    def can_grow(self) -> bool:
        return self.index_bits < self._most_bits

    def clear(self) -> None:
        self._block.array[: SLOTS << self.index_bits] = 0
        self.index_bits = self._fewest_bits

    def grow(self) -> None:
        """Split each bucket in two, by the next bit of the product, which the check holds."""
        buckets = self._block.array.reshape(-1, SLOTS)
        pairs = self._block.array.reshape(-1, 2, SLOTS)
        starts = range(0, 1 << self.index_bits, CHUNK_BUCKETS)
        try:
            self.index_bits += 1
            new_bit = CHECK_SHIFT + self._key_bits - self.index_bits
            for start in reversed(starts):
                chunk = slice(start, start + CHUNK_BUCKETS)
                entries = buckets[chunk].copy()
                higher = np.where(entries >> new_bit & 1, entries, 0)
                pairs[chunk, 0], pairs[chunk, 1] = entries ^ higher, higher
        except BaseException:  # after Ctrl-C, entries that are out of place could be false hits
            self.clear()
            raise


class Places(NamedTuple):
    """Where the entry of each child belongs, and the check that marks it."""

    buckets: Lanes
    checks: Lanes


@inlined
def locate(shape: Shape, address: int, index_bits: int, children: Children, left: int) -> Places:
    keys = children.occupied + children.theirs
    if shape.cells - left < MIRROR_PLIES:
        keys = minimum(keys, mirrored(shape, keys))
    mixed = keys * MIXER
    indexes = (mixed << WORD_BITS - shape.bits) >> WORD_BITS - index_bits
    return Places(address + indexes * BUCKET_BYTES, mixed << CHECK_SHIFT)


@inlined
def _if_matching(entry: Bits, check: Bits) -> Bits:
    return select((entry ^ check) >> CHECK_SHIFT, 0, entry)


@inlined
def look_up(places: Places, wanted: Lanes) -> tuple[Lanes, Lanes]:
    """The lower and the upper bound of each wanted move."""
    kept = _if_matching(gather(places.buckets, wanted), places.checks)
    newest = _if_matching(gather(places.buckets + WORD_BYTES, wanted), places.checks)
    entry = select(kept, kept, newest)
    lower, upper = entry >> LOWER_SHIFT & BOUND_MASK, entry >> UPPER_SHIFT & BOUND_MASK
    return lower - BEYOND, BEYOND - upper


@inlined
def store(bucket: int, check: int, lower: int, upper: int, nodes: int) -> None:
    """Record bounds that took `nodes` nodes to prove."""
    bounds = check | (lower + BEYOND) << LOWER_SHIFT | (BEYOND - upper) << UPPER_SHIFT
    work = min(bit_length(nodes), WORK_MASK)
    slots, kept = words_at(bucket), read_shared(bucket)
    if _if_matching(kept, check):
        slots[0] = bounds | max(work, kept & WORK_MASK)
    elif work >= kept & WORK_MASK:
        slots[0], slots[1] = bounds | work, kept
    else:
        slots[1] = bounds | work
