"""A beam search through the previews: it keeps only the best few boards after each piece."""

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import lowest_bit
from fourfall._native.memory import Words, words_at
from fourfall.tetris.bot import offsets as at
from fourfall.tetris.bot.evaluation import board_worth, reward
from fourfall.tetris.bot.offsets import BOARD, CELLS, CHILD, NODE, ROWS, STATE_COUNT, TOP, VALUE
from fourfall.tetris.bot.reach import best_spin, find_rests
from fourfall.tetris.scoring import TETRIS_ROWS
from fourfall.tetris.stack import MARGIN

DEPTH = at.PIECES_SEEN - 1  # a first hold uses up one more piece
NO_MOVE, VACANT = -1, -(1 << 60)
MOVE_BITS = 8  # for each of hold, spin, state, x and y
KEPT_PERCENT = 94  # of a reward, for each piece that it lies ahead: sooner is surer


@kernel
def best_first_move(address: int) -> int:
    """From the position in the first node of BEAMS. NO_MOVE if every move ends the game."""
    words, move, share = words_at(address), NO_MOVE, 100
    parents, children, size = at.BEAMS, at.BEAMS + at.WIDEST_BEAM * NODE, 1
    for depth in range(DEPTH):
        for child in range(words[at.BEAM]):
            words[children + child * NODE + VALUE] = VACANT
        for parent in range(parents, parents + size * NODE, NODE):
            if words[parent + VALUE] != VACANT:
                _expand(words, parent, children, 0, share)
                if depth or words[at.CAN_HOLD]:
                    _expand(words, parent, children, 1, share)
        parents, children, size = children, parents, words[at.BEAM]
        best = _extreme(words, parents, 1)
        if words[best + VALUE] == VACANT:
            break
        move, share = words[best + at.FIRST_MOVE], share * KEPT_PERCENT // 100
    return move


@subroutine
def _expand(words: Words, parent: int, children: int, holds: int, share: int) -> None:
    """Offer the beam every placement of the piece in hand, or of the one that a hold brings."""
    following, held = words[parent + at.NEXT] + 1, words[parent + at.HELD]
    kind = words[at.QUEUE + following - 1]
    is_first = words[parent + at.FIRST_MOVE] == NO_MOVE
    if holds:
        kind, held = held, kind
        if kind == at.NO_PIECE:
            kind, following = words[at.QUEUE + following], following + 1
    if is_first and not holds:
        top = find_rests(
            words, parent, kind, words[at.START_STATE], words[at.START_X], words[at.START_Y]
        )
    else:
        top = find_rests(
            words, parent, kind, 0, words[at.SPAWNS + 2 * kind], words[at.SPAWNS + 2 * kind + 1]
        )
    worst = _extreme(words, children, -1)
    for state in range(STATE_COUNT):
        for y in range(top):
            rests = words[at.RESTS + state * ROWS + y]
            while rests:
                x, rests = lowest_bit(rests), rests & rests - 1
                spin = best_spin(words, parent, state, x, y) if kind == at.T else at.NO_SPIN
                move = (
                    _packed(holds, spin, state, x, y) if is_first else words[parent + at.FIRST_MOVE]
                )
                if is_first and _is_banned(words, move):
                    continue
                rows = _place(words, parent, kind * STATE_COUNT + state, x, y)
                if rows >= 0:
                    _score(words, parent, kind, spin, rows, share)
                    words[CHILD + at.HELD], words[CHILD + at.NEXT] = held, following
                    words[CHILD + at.FIRST_MOVE] = move
                    worst = _offer(words, children, worst)


@inlined
def _packed(holds: int, spin: int, state: int, x: int, y: int) -> int:
    return (((holds << MOVE_BITS | spin) << MOVE_BITS | state) << MOVE_BITS | x) << MOVE_BITS | y


@inlined
def _is_banned(words: Words, move: int) -> bool:
    count = 0
    for index in range(words[at.BANNED_COUNT]):
        count += words[at.BANNED + index] == move
    return count > 0


@inlined
def _place(words: Words, parent: int, shape: int, x: int, y: int) -> int:
    """Make CHILD's board, up to its top. Returns the rows cleared, or -1 for a lock-out."""
    top, bottom = words[parent + TOP], ROWS
    for row in range(max(top, y + CELLS) + TETRIS_ROWS):
        words[CHILD + BOARD + row] = words[parent + BOARD + row]
    for cell in range(at.SHAPES + 2 * CELLS * shape, at.SHAPES + 2 * CELLS * (shape + 1), 2):
        row = y + words[cell + 1]
        words[CHILD + BOARD + row] |= 1 << x + words[cell]
        top, bottom = max(top, row + 1), min(bottom, row)
    kept = bottom
    for row in range(bottom, top):
        words[CHILD + BOARD + kept] = words[CHILD + BOARD + row]
        kept += words[CHILD + BOARD + row] != -1
    for row in range(kept, top):
        words[CHILD + BOARD + row] = ~words[at.INSIDE]
    words[CHILD + TOP] = kept
    return top - kept if bottom < MARGIN + words[at.FIELD_ROWS] else -1


@inlined
def _score(words: Words, parent: int, kind: int, spin: int, rows: int, share: int) -> None:
    was_chained = words[parent + at.CHAINED]
    words[CHILD + at.CHAINED] = (
        int(spin != at.NO_SPIN or rows == TETRIS_ROWS) if rows else was_chained
    )
    earned = words[parent + at.REWARD] + reward(words, kind, spin, rows, was_chained) * share // 100
    words[CHILD + at.REWARD], words[CHILD + VALUE] = earned, earned + board_worth(words, CHILD)


@inlined
def _offer(words: Words, beam: int, worst: int) -> int:
    """Put CHILD in place of its double, or of the worst node. Returns the worst node now."""
    if words[CHILD + VALUE] <= words[worst + VALUE]:
        return worst
    target = worst
    for node in range(beam, beam + words[at.BEAM] * NODE, NODE):
        if words[node + VALUE] != VACANT and _is_double(words, node):
            target = node
    if words[CHILD + VALUE] > words[target + VALUE]:
        top = words[CHILD + TOP]
        for index in range(BOARD + top):
            words[target + index] = words[CHILD + index]
        for row in range(top, ROWS):
            words[target + BOARD + row] = ~words[at.INSIDE] if row < words[at.CEILING] else -1
    return _extreme(words, beam, -1)


@inlined
def _is_double(words: Words, node: int) -> bool:
    """Another order of moves that led to a board of the same worth is taken for the same board."""
    worth = words[node + VALUE] - words[node + at.REWARD]
    is_alike = worth == words[CHILD + VALUE] - words[CHILD + at.REWARD]
    top = BOARD + words[CHILD + TOP] - 1
    return (
        is_alike
        and words[node + at.HELD] == words[CHILD + at.HELD]
        and words[node + top] == words[CHILD + top]
    )


@inlined
def _extreme(words: Words, beam: int, sign: int) -> int:
    """The best node of a beam or, with a sign of -1, the worst."""
    found = beam
    for node in range(beam, beam + words[at.BEAM] * NODE, NODE):
        found = node if sign * words[node + VALUE] > sign * words[found + VALUE] else found
    return found
