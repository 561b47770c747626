"""Every place where a piece can come to rest, tucks and spins included, a whole row at a time."""

from fourfall._native.compiler import inlined, subroutine
from fourfall._native.memory import Words
from fourfall.tetris.bot import offsets as at
from fourfall.tetris.bot.offsets import CELLS, ROWS, STATE_COUNT
from fourfall.tetris.pieces import HALF
from fourfall.tetris.scoring import UPGRADING_KICK

LOWEST_ROW = 2  # of a box whose lowest cell is on the floor
HEADROOM = 3  # above its start, for kicks


@inlined
def moved(bits: int, across: int) -> int:
    return bits << across if across >= 0 else bits >> -across


@subroutine
def find_rests(words: Words, node: int, kind: int, state: int, x: int, y: int) -> int:
    """Fill in RESTS for a piece that starts at (x, y). Returns the row that they are all below."""
    y = min(y, words[node + at.TOP] + 1)  # all places in the open air are alike
    top = y + HEADROOM
    _find_fits(words, node, kind, top)
    words[at.REACHED + state * ROWS + y] = words[at.FITS + state * ROWS + y] & 1 << x
    is_spreading = True
    while is_spreading:
        is_spreading = False
        for row in range(top - 1, LOWEST_ROW - 1, -1):
            for each in range(STATE_COUNT):
                if words[at.REACHED + each * ROWS + row] != words[at.TRIED + each * ROWS + row]:
                    _spread(words, kind, each, row)
                    is_spreading = True
    for each in range(STATE_COUNT):
        twin = at.TWINS + 3 * (kind * STATE_COUNT + each)
        for row in range(LOWEST_ROW, top):
            place = each * ROWS + row
            rests = words[at.REACHED + place] & ~words[at.FITS + place - 1]
            words[at.RESTS + words[twin] * ROWS + row + words[twin + 2]] |= moved(
                rests, words[twin + 1]
            )
    return top + 1


@inlined
def _find_fits(words: Words, node: int, kind: int, top: int) -> None:
    for state in range(STATE_COUNT):
        cells = at.SHAPES + 2 * CELLS * (kind * STATE_COUNT + state)
        for row in range(top + LOWEST_ROW):
            blocked = 0 if LOWEST_ROW <= row < top else -1
            for cell in range(cells, cells + 2 * CELLS, 2):
                blocked |= words[node + at.BOARD + row + words[cell + 1]] >> words[cell]
            place = state * ROWS + row
            words[at.FITS + place] = ~blocked
            words[at.REACHED + place] = words[at.TRIED + place] = words[at.RESTS + place] = 0
            words[at.TURNED + place] = words[at.UPGRADED + place] = 0


@inlined
def _spread(words: Words, kind: int, state: int, row: int) -> None:
    """From the places reached in one state and row: sideways, down, and by each turn."""
    place = state * ROWS + row
    reached, before, below = words[at.REACHED + place], 0, words[at.FITS + place - 1]
    can_move = ~below if words[at.AT_ONCE] else -1
    while reached != before:
        before, movers = reached, reached & can_move
        reached |= (movers << 1 | movers >> 1) & words[at.FITS + place]
    words[at.REACHED + place] = words[at.TRIED + place] = reached
    words[at.REACHED + place - 1] |= reached & below
    for quarters in range(1, STATE_COUNT):
        kicks = at.KICKS + ((kind * STATE_COUNT + state) * STATE_COUNT + quarters) * at.KICK_WORDS
        unturned = reached & can_move
        for kick in range(words[kicks]):
            across, up = words[kicks + 1 + 2 * kick], words[kicks + 2 + 2 * kick]
            target = (state + quarters) % STATE_COUNT * ROWS + row + up
            arrived = moved(unturned, across) & words[at.FITS + target]
            words[at.REACHED + target] |= arrived
            words[at.TURNED + target] |= arrived
            if kick == UPGRADING_KICK and quarters != HALF:
                words[at.UPGRADED + target] |= arrived
            unturned &= ~moved(arrived, -across)
            if not unturned:
                break


@inlined
def best_spin(words: Words, node: int, state: int, x: int, y: int) -> int:
    """For a T at rest, by the corners of its box, clockwise from the top left."""
    low, high = words[node + at.BOARD + y] >> x, words[node + at.BOARD + y + 2] >> x
    corners = high & 1 | high >> 1 & 2 | low & 4 | (low & 1) << 3
    empty = corners ^ 0b1111
    if empty & empty - 1 or not words[at.TURNED + state * ROWS + y] >> x & 1:
        return at.NO_SPIN
    both_front = (corners | corners << STATE_COUNT) >> state & 0b11 == 0b11
    return at.FULL if both_front or words[at.UPGRADED + state * ROWS + y] >> x & 1 else at.MINI
