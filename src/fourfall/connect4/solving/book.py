"""The 7x6 opening book: exact scores, looked up in plain Python.

The file is a sorted run of 7-byte records, each a big-endian number: a position's key, then six
bits for its score plus 32. Of a position and its mirror image, the smaller key is kept.
"""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards
from fourfall.connect4.game.rules import STANDARD

PATH = Path(__file__).with_name("book-7x6.bin")
COMPLETE_PLIES = 8  # it holds every unfinished game this short, and some longer ones
DEEPEST_PLY = 14
RECORD_BYTES, SCORE_BITS = 7, 6
SCORE_OFFSET = 1 << (SCORE_BITS - 1)


def key_of(position: Position) -> int:
    mover, occupied = bitboards(position)
    key = mover + occupied
    return min(key, masks_of(position.rules).mirrored(key))


def may_hold(position: Position) -> bool:
    return position.ply <= DEEPEST_PLY and position.rules == STANDARD


def look_up(position: Position) -> int | None:
    """The score for the side to move, if the book has it."""
    if not may_hold(position):
        return None
    data, key = _data(), key_of(position)
    starts = range(0, len(data), RECORD_BYTES)
    index = bisect_left(starts, key, key=lambda start: _record(data, start)[0])
    found, score = _record(data, index * RECORD_BYTES)
    return score if index < len(starts) and found == key else None


def decode(data: bytes) -> dict[int, int]:
    """The score for each key."""
    return dict(_record(data, start) for start in range(0, len(data), RECORD_BYTES))


def encode(scores: Mapping[int, int]) -> bytes:
    records = (key << SCORE_BITS | score + SCORE_OFFSET for key, score in sorted(scores.items()))
    return b"".join(record.to_bytes(RECORD_BYTES) for record in records)


@cache
def _data() -> bytes:
    return PATH.read_bytes()


def _record(data: bytes, start: int) -> tuple[int, int]:
    key, score = divmod(int.from_bytes(data[start : start + RECORD_BYTES]), 1 << SCORE_BITS)
    return key, score - SCORE_OFFSET
