"""Every place where a piece can come to rest, tucks and spins included, a whole row at a time."""

from fourfall._native.compiler import inlined, subroutine
from fourfall._native.structs import StructArray
from fourfall.tetris.bot.state import (
    CELLS,
    FULL,
    MINI,
    NO_SPIN,
    STATE_COUNT,
    BeamNode,
    PieceKind,
    PieceShape,
    PlaceMasks,
    SearchRules,
)
from fourfall.tetris.rules.pieces import HALF
from fourfall.tetris.rules.scoring import UPGRADING_KICK

LOWEST_ROW = 2  # of a box whose lowest cell is on the floor
HEADROOM = 2  # above its start, for kicks
ALL_CORNERS, TWO_CORNERS = 0b1111, 0b11


@inlined
def moved(bits: int, across: int) -> int:
    return bits << across if across >= 0 else bits >> -across


@subroutine
def find_rests(
    rules: SearchRules, node: BeamNode, kind: PieceKind, places: StructArray[PlaceMasks]
) -> int:
    """Fill in `rests` for a piece that spawns. Returns the row that they are all below."""
    spawn_row = kind.spawn_y - node.risen
    is_in_open_air = spawn_row > node.top + 1 and not rules.falls_at_once
    start = min(spawn_row, node.top)  # all places in the open air are alike
    top = start + (1 if is_in_open_air else HEADROOM)
    return find_rests_from(rules, node, kind, places, start, top, is_in_open_air)


@inlined
def find_rests_from(
    rules: SearchRules,
    node: BeamNode,
    kind: PieceKind,
    places: StructArray[PlaceMasks],
    start: int,
    top: int,
    is_in_open_air: bool,
) -> int:
    """As `find_rests`, for a piece whose box starts in row `start` and stays below `top`."""
    _find_fits(node, kind, places, top)
    for state in range(STATE_COUNT if is_in_open_air else 1):
        places[state].reached[start] = places[state].fits[start] & (
            -1 if is_in_open_air else 1 << kind.spawn_x
        )
    is_spreading = True
    while is_spreading:
        is_spreading = False
        for row in range(top - 1, LOWEST_ROW - 1, -1):
            for state in range(STATE_COUNT):
                if places[state].reached[row] != places[state].tried[row]:
                    _spread(rules, kind, places, state, row)
                    is_spreading = True
    for state in range(STATE_COUNT):
        shape = kind.shapes[state]
        for row in range(LOWEST_ROW, top):
            rests = places[state].reached[row] & ~places[state].fits[row - 1]
            places[shape.twin].rests[row + shape.twin_up] |= moved(rests, shape.twin_across)
    return top + 1


@inlined
def _find_fits(node: BeamNode, kind: PieceKind, places: StructArray[PlaceMasks], top: int) -> None:
    for state in range(STATE_COUNT):
        shape, own = kind.shapes[state], places[state]
        for row in range(top + LOWEST_ROW):
            own.fits[row] = own.reached[row] = own.tried[row] = 0
            own.turned[row] = own.upgraded[row] = own.rests[row] = 0
        for row in range(LOWEST_ROW, top):
            own.fits[row] = fits_in_row(node, shape, row)


@inlined
def fits_in_row(node: BeamNode, shape: PieceShape, row: int) -> int:
    """A bit for each x at which the piece fits."""
    blocked = 0
    for cell in range(CELLS):
        blocked |= node.rows[min(row + shape.ys[cell], node.top)] >> shape.xs[cell]
    return ~blocked


@inlined
def _spread(
    rules: SearchRules, kind: PieceKind, places: StructArray[PlaceMasks], state: int, row: int
) -> None:
    """From the places reached in one state and row: sideways, down, and by each turn."""
    own = places[state]
    reached, before, below = own.reached[row], 0, own.fits[row - 1]
    can_move = ~below if rules.falls_at_once else -1
    while reached != before:
        before, movers = reached, reached & can_move
        reached |= (movers << 1 | movers >> 1) & own.fits[row]
    fresh = reached & ~own.tried[row] & can_move
    own.reached[row] = own.tried[row] = reached
    own.reached[row - 1] |= reached & below
    for quarters in range(1, STATE_COUNT):
        turn, target = kind.shapes[state].turns[quarters], places[(state + quarters) % STATE_COUNT]
        unturned = fresh
        for kick in range(turn.kicks):
            across, to_row = turn.across[kick], row + turn.up[kick]
            arrived = moved(unturned, across) & target.fits[to_row]
            target.reached[to_row] |= arrived
            target.turned[to_row] |= arrived
            if kick == UPGRADING_KICK and quarters != HALF:
                target.upgraded[to_row] |= arrived
            unturned &= ~moved(arrived, -across)
            if not unturned:
                break


@inlined
def best_spin(node: BeamNode, places: PlaceMasks, state: int, x: int, y: int) -> int:
    """For a T at rest, by the corners of its box, clockwise from the top left."""
    low, high = node.rows[y] >> x, node.rows[min(y + 2, node.top)] >> x
    corners = high & 1 | high >> 1 & 2 | low & 4 | (low & 1) << 3
    empty = corners ^ ALL_CORNERS
    if empty & empty - 1 or not places.turned[y] >> x & 1:
        return NO_SPIN
    both_front = (corners | corners << STATE_COUNT) >> state & TWO_CORNERS == TWO_CORNERS
    return FULL if both_front or places.upgraded[y] >> x & 1 else MINI
