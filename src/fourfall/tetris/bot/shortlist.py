"""Keep the best few moves of a round, and only one of those that lead to the same position."""

from fourfall._native.compiler import inlined
from fourfall.tetris.bot.state import SEEN_BITS, BeamNode, CandidateMove, SearchState
from fourfall.tetris.rules.stack import MARGIN

MIXER = 0x2545F4914F6CDD1D  # odd, with its bits well spread
HALF_WORD, FIELD_BITS = 32, 8


@inlined
def is_wanted(search: SearchState, value: int) -> bool:
    return search.kept < search.width or value > search.moves[search.heap[0]].value


@inlined
def claim(search: SearchState, node: BeamNode, value: int) -> bool:
    """Whether this is the best way to a position so far in this round. If so, it is noted."""
    key = search.round << FIELD_BITS | node.next
    for part in (node.held + 1, node.combo, node.is_back_to_back, node.pending):
        key = key << FIELD_BITS ^ part
    for row in range(MARGIN, node.top):
        key = (key ^ key >> HALF_WORD ^ node.rows[row]) * MIXER
    seen = search.seen[key >> HALF_WORD & (1 << SEEN_BITS) - 1]
    if seen.key == key and seen.value >= value:
        return False
    seen.key, seen.value = key, value
    return True


@inlined
def keep(search: SearchState, move: CandidateMove) -> None:
    """Add a wanted move to the heap, in place of the worst if it is full."""
    heap, moves = search.heap, search.moves
    if search.kept < search.width:
        slot = place = search.kept
        search.kept += 1
        while place and moves[heap[(place - 1) // 2]].value > move.value:
            heap[place], place = heap[(place - 1) // 2], (place - 1) // 2
    else:
        slot, place = heap[0], 0
        while 2 * place + 1 < search.kept:
            child = 2 * place + 1
            child += (
                child + 1 < search.kept and moves[heap[child + 1]].value < moves[heap[child]].value
            )
            if moves[heap[child]].value >= move.value:
                break
            heap[place], place = heap[child], child
    heap[place] = slot
    _copy(move, moves[slot])


@inlined
def _copy(move: CandidateMove, to: CandidateMove) -> None:
    to.parent, to.first, to.holds, to.value = move.parent, move.first, move.holds, move.value
    to.kind, to.state, to.x, to.y, to.spin = move.kind, move.state, move.x, move.y, move.spin
