"""A beam search through the previews: it keeps only the best positions after each piece.

Of several moves that lead to the same position, it keeps only one.
"""

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import lowest_bit
from fourfall.tetris.bot import evaluation, simulation
from fourfall.tetris.bot.reach import best_spin, find_rests
from fourfall.tetris.bot.state import (
    NO_PIECE,
    NO_SPIN,
    PIECES_SEEN,
    SEEN_BITS,
    STATE_COUNT,
    Beam,
    BeamNode,
    CandidateMove,
    SearchState,
    T,
)
from fourfall.tetris.rules.stack import MARGIN

LOST = -(1 << 40)
FADING_PERCENT = 4  # a reward is discounted for each piece that it lies ahead
NO_FIRST_MOVES = 0

MIXER = 0x2545F4914F6CDD1D  # odd, with its bits well spread
HALF_WORD, FIELD_BITS = 32, 8


@kernel
def deepen(search: SearchState, first_moves: int) -> int:
    """Look one piece further, and return how many positions the beam then has.

    At the start, the beam is the game itself, and its moves are the `first_moves`. Afterwards,
    `best_by_first` has the best value that each of those led to in this round.
    """
    parents, children = search.beams[search.depth & 1], search.beams[1 - (search.depth & 1)]
    search.round, search.kept = search.round + 1, 0
    for index in range(first_moves):
        _consider(search, parents.nodes[0], search.first_moves[index])
    for index in range(0 if first_moves else parents.size):
        parent = parents.nodes[index]
        in_hand = search.queue[parent.next] if parent.next < PIECES_SEEN else NO_PIECE
        after_hold = parent.held
        if after_hold == NO_PIECE and parent.next + 1 < PIECES_SEEN:
            after_hold = search.queue[parent.next + 1]
        _consider_all(search, parents, index, in_hand, 0)
        _consider_all(search, parents, index, NO_PIECE if after_hold == in_hand else after_hold, 1)
    for index in range(search.kept):
        move = search.moves[index]
        _play(search, parents.nodes[move.parent], move, children.nodes[index])
    children.size, search.depth = search.kept, search.depth + 1
    return children.size


@subroutine
def _consider_all(search: SearchState, parents: Beam, index: int, kind: int, holds: int) -> None:
    """Every placement of one piece."""
    if kind == NO_PIECE:
        return
    rules, parent, move = search.rules[0], parents.nodes[index], search.trial[0]
    move.parent, move.first, move.holds, move.kind = index, parent.first, holds, kind
    top = find_rests(rules, parent, rules.kinds[kind], search.places)
    for state in range(STATE_COUNT):
        places = search.places[state]
        for y in range(top):
            rests = places.rests[y]
            while rests:
                x, rests = lowest_bit(rests), rests & rests - 1
                move.state, move.x, move.y = state, x, y
                move.spin = best_spin(parent, places, state, x, y) if kind == T else NO_SPIN
                _consider(search, parent, move)


@subroutine
def _consider(search: SearchState, parent: BeamNode, move: CandidateMove) -> None:
    child = search.child[0]
    search.evaluated += 1
    if not _play(search, parent, move, child):
        return
    move.value = child.reward + evaluation.worth(
        search.rules[0], search.weights[0], child, search.heights
    )
    search.best_by_first[move.first] = max(search.best_by_first[move.first], move.value)
    if is_wanted(search, move.value) and claim(search, child, move.value):
        keep(search, move)


@inlined
def _play(search: SearchState, parent: BeamNode, move: CandidateMove, child: BeamNode) -> bool:
    """Returns whether the game goes on."""
    rules = search.rules[0]
    rows = simulation.lock(rules, parent, move, child)
    if rows == simulation.TOPS_OUT:
        return False
    attack = simulation.attack_of(rules, parent, child, move.spin, rows)
    in_hand = search.queue[parent.next] if parent.next < PIECES_SEEN else NO_PIECE
    simulation.carry_on(parent, move, in_hand, rows, attack, child)
    earned = evaluation.reward(search.weights[0], move, rows, attack, parent.combo)
    if parent.to_dig:
        earned += evaluation.digging_reward(search.weights[0], rows, parent.to_dig - child.to_dig)
    child.reward = parent.reward + earned * (100 - FADING_PERCENT * search.depth) // 100
    return not simulation.blocks_spawn(rules, child)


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
