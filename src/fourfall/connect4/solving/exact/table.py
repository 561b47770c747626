"""The transposition table: what has been proven about positions met before.

An entry's *head* is one 64-bit word, so threads share a table without locks:

    check | lower bound | upper bound | log2 of the work it saves

Bounds are on the score of the move that led to the position, and a zero word says nothing.
A bucket has two slots: one keeps the entry that saves most work, the other the newest.

A key names exactly one position, and multiplying it by an odd number permutes the keys. The
bucket's index is the top of that product and the check is the rest, so a false hit is impossible.

On a board of more than 64 bits, an entry also has a *tail*, which holds the rest of the key. It is
stored XORed with its head, so that halves of two different entries do not pass as one. Past 124
bits, up to four bits of the key are left out, and a look-up is false less than once in 2 ** 107.
"""

from typing import NamedTuple

import numpy as np

from fourfall._native.compiler import inlined
from fourfall._native.lanes import Bits, Lanes, bit_length, select, words_of
from fourfall._native.memory import (
    MEGABYTE,
    WORD_BYTES,
    MemoryBlock,
    gather_pairs,
    read_shared,
    words_at,
)
from fourfall._native.wide import WORD_BITS
from fourfall.connect4.solving.exact.bitboard import BoardShape, mirrored

WORK_BITS = 5
WORK_MASK = (1 << WORK_BITS) - 1
SLOTS = 2
MIXER, HIGH_MIXER = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D  # odd, with their bits well spread
MIRROR_PLIES = 14  # mirror images share a key this early; later, a search seldom meets both
CACHED_INDEX_BITS = 15  # half a megabyte, which fits the processor's own cache
CHEAP_WORK = 11  # an entry that saves fewer nodes than 2 ** 10 gives way to any newer one
CHUNK_BUCKETS = 1 << 14


@inlined
def _bound_bits(shape: BoardShape) -> int:
    return 5 + shape.words  # enough for any score, and its sign


@inlined
def _check_shift(shape: BoardShape) -> int:
    return WORK_BITS + 2 * _bound_bits(shape)


@inlined
def _fewest_index_bits(shape: BoardShape) -> int:
    """The fewest bits with which the index and the check together hold a whole key."""
    needed = shape.bits - WORD_BITS + _check_shift(shape) if shape.words == 1 else 0
    return max(CACHED_INDEX_BITS, needed)


class TranspositionTable:
    """Owns a table's memory. It starts small, and can double in place up to `memory_mb`."""

    def __init__(self, shape: BoardShape, memory_mb: int | None = None) -> None:
        self._bucket_words, self._fewest_bits = SLOTS * shape.words, _fewest_index_bits(shape)
        self.index_bits = self._most_bits = self._fewest_bits
        if memory_mb is not None:
            if memory_mb < self.megabytes:
                raise ValueError(
                    f"an exact table for {shape.columns}x{shape.rows} needs "
                    f"memory_mb of at least {self.megabytes:.0f}, not {memory_mb}"
                )
            affordable = self._fewest_bits + int(memory_mb / self.megabytes).bit_length() - 1
            self._most_bits = min(affordable, shape.bits)
        self._block = MemoryBlock(self._bucket_words << self._most_bits)
        self.address = self._block.address

    @property
    def megabytes(self) -> float:
        return (self._bucket_words * WORD_BYTES << self.index_bits) / MEGABYTE

    @property
    def can_grow(self) -> bool:
        return self.index_bits < self._most_bits

    def clear(self) -> None:
        self._block.array[: self._bucket_words << self.index_bits] = 0
        self.index_bits = self._fewest_bits

    def grow(self) -> None:
        """Split each bucket in two, by the next bit of the product, which the check holds."""
        buckets = self._block.array.reshape(-1, self._bucket_words // SLOTS, SLOTS)
        pairs = self._block.array.reshape(-1, 2, *buckets.shape[1:])
        starts = range(0, 1 << self.index_bits, CHUNK_BUCKETS)
        try:
            self.index_bits += 1
            new_bit = WORD_BITS - (self.index_bits - self._fewest_bits)
            for start in reversed(starts):
                chunk = slice(start, start + CHUNK_BUCKETS)
                entries = buckets[chunk].copy()
                higher = np.where(entries[:, :1] >> new_bit & 1, entries, 0)
                pairs[chunk, 0], pairs[chunk, 1] = entries ^ higher, higher
        except BaseException:  # after Ctrl-C, entries that are out of place could be false hits
            self.clear()
            raise


class TableSlots(NamedTuple):
    """Where the entry of each child belongs, and what tells it from the others there."""

    buckets: Lanes
    checks: Lanes
    tails: Lanes


@inlined
def locate(
    shape: BoardShape, address: int, index_bits: int, move: Lanes, key: int, left: int
) -> TableSlots:
    keys = move + key
    if shape.cells - left < MIRROR_PLIES:
        images = mirrored(shape, keys)
        keys = select(images < keys, images, keys)
    low, high = words_of(keys)
    mixed = (low + high * HIGH_MIXER) * MIXER << max(WORD_BITS - shape.bits, 0)
    buckets = address + (mixed >> WORD_BITS - index_bits) * (SLOTS * shape.words * WORD_BYTES)
    rest, shift = mixed << _fewest_index_bits(shape), _check_shift(shape)
    tails = high ^ rest << WORD_BITS - shift
    return TableSlots(select(move, buckets, address), rest >> shift << shift, tails)


@inlined
def _if_matching(shape: BoardShape, head: Bits, tail: Bits, check: Bits, own_tail: Bits) -> Bits:
    difference = (head ^ check) >> _check_shift(shape)
    return select(difference | head ^ tail ^ own_tail if shape.words > 1 else difference, 0, head)


@inlined
def look_up(shape: BoardShape, places: TableSlots, wanted: Lanes) -> tuple[Lanes, Lanes]:
    """The lower and the upper bound of each wanted move."""
    heads = gather_pairs(places.buckets)
    tails = gather_pairs(places.buckets + SLOTS * WORD_BYTES) if shape.words > 1 else heads
    kept = _if_matching(shape, heads[0], tails[0], places.checks, places.tails)
    newest = _if_matching(shape, heads[1], tails[1], places.checks, places.tails)
    bounds, bits = select(wanted, select(kept, kept, newest), 0) >> WORK_BITS, _bound_bits(shape)
    beyond, mask = 1 << bits - 1, (1 << bits) - 1
    return (bounds >> bits & mask) - beyond, beyond - (bounds & mask)


@inlined
def store(
    shape: BoardShape, place: tuple[int, int, int], lower: int, upper: int, nodes: int
) -> None:
    """Record bounds that took `nodes` nodes to prove. `place` is one lane of `TableSlots`."""
    (bucket, check, tail), bits = place, _bound_bits(shape)
    beyond = 1 << bits - 1  # further from 0 than any score
    head = check | ((lower + beyond) << bits | beyond - upper) << WORK_BITS
    work, kept = min(bit_length(nodes), WORK_MASK), read_shared(bucket)
    kept_tail = read_shared(bucket + SLOTS * WORD_BYTES) if shape.words > 1 else 0
    kept_work = kept & WORK_MASK
    if kept_work >= CHEAP_WORK and _if_matching(shape, kept, kept_tail, check, tail):
        _write(shape, bucket, 0, head | max(work, kept_work), tail)
    elif kept_work < CHEAP_WORK or work >= kept_work:
        _write(shape, bucket, 0, head | work, tail)
        _write(shape, bucket, 1, kept, kept ^ kept_tail)
    else:
        _write(shape, bucket, 1, head | work, tail)


@inlined
def _write(shape: BoardShape, bucket: int, slot: int, head: int, tail: int) -> None:
    words_at(bucket)[slot] = head
    if shape.words > 1:
        words_at(bucket)[SLOTS + slot] = head ^ tail
