"""Each thread's control block, and how threads use theirs to share one search (ABDADA).

All threads search a node's first move together, since it usually settles the matter. If it does
not, each takes a move that no other is on, and joins the others only when none is left. A thread
that finishes a move calls back those that are still on it, and they find its result in the table.

Nothing here takes a lock. A race can waste a little work, but cannot change a result.
"""

from fourfall._native.compiler import inlined
from fourfall._native.memory import WORD_BYTES, read_shared, words_at
from fourfall.connect4.solving.exact.bitboard import BoardShape
from fourfall.connect4.solving.exact.move_list import list_bytes
from fourfall.connect4.solving.exact.weights import FEATURES, SITUATIONS

# The first cache line has the node counter, and other threads read none of it. Then come:
_LINE_WORDS, _MOST_PLIES = 8, 128
EARLY_TABLE = _LINE_WORDS  # an address, and the number of bits in an index
LATE_TABLE = EARLY_TABLE + 2  # the same
NEXT_THREAD = LATE_TABLE + 2  # the address of its block, in a ring; 0 for a lone thread
RECALL = NEXT_THREAD + 1  # the cells left at the node that this thread should go back to, or 0
WEIGHTS = 2 * _LINE_WORDS
_PATH = WEIGHTS + FEATURES * SITUATIONS  # the check of the move being searched, for each ply
_LISTS = _PATH + _MOST_PLIES  # a move list for each ply

RECALL_NODES = 32  # a move that took fewer is not worth calling another thread back from


def control_words(shape: BoardShape) -> int:
    return _LISTS + (shape.cells + 1) * list_bytes(shape) // WORD_BYTES


@inlined
def list_for(shape: BoardShape, control: int, left: int) -> int:
    """The address of the move list for a node with `left` empty cells."""
    return control + _LISTS * WORD_BYTES + left * list_bytes(shape)


@inlined
def is_taken(control: int, left: int, check: int) -> bool:
    """Whether another thread is searching this move."""
    other = words_at(control)[NEXT_THREAD]
    while other != control and words_at(other)[_PATH + left] != check:
        other = words_at(other)[NEXT_THREAD]
    return other != control


@inlined
def set_path(control: int, left: int, check: int) -> None:
    """Tell the others which move this thread is searching: 0 for none."""
    words_at(control)[_PATH + left] = check


@inlined
def recall_others(control: int, left: int, check: int) -> None:
    """Call back the threads that are searching a move whose result is now in the table."""
    other = words_at(control)[NEXT_THREAD]
    while other != control:
        if words_at(other)[_PATH + left] == check:
            words_at(other)[RECALL] = max(left, recalled_to(other))
        other = words_at(other)[NEXT_THREAD]


@inlined
def recalled_to(control: int) -> int:
    return read_shared(control + RECALL * WORD_BYTES)


@inlined
def end_recall(control: int) -> None:
    words_at(control)[RECALL] = 0
