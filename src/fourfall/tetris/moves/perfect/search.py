"""The compiled search for perfect clears.

A *well* is one word, with a bit for each empty cell below the line, row after row from the floor.
Cleared rows are taken out, so every row of it has a bit, and a perfect clear leaves zero.

A *place* is the bit at the bottom left of the smallest box round a piece.

A *queue* is one word too, with three bits for each piece, the first one lowest, and zero for no
piece. The held piece counts as part of it, so a move plays either of its first two pieces.
"""

from typing import Annotated

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.lanes import bit_length, lowest_bit, popcount
from fourfall._native.memory import Words, count_node, words_at
from fourfall._native.structs import Struct, StructArray
from fourfall.tetris.rules.pieces import KINDS, STATES

MOST_CELLS, CELLS = 60, 4
MOST_PIECES = MOST_CELLS // CELLS
KIND_COUNT, STATE_COUNT, KICK_COUNT = len(KINDS), len(STATES), 5
KIND_BITS, KIND_MASK = 3, 7
QUEUE_BITS = KIND_BITS * (MOST_PIECES + 1)
FAILS, CLEARS, UNKNOWN = range(3)

TABLE_BITS = 17
TABLE_SIZE = 1 << TABLE_BITS
_MIX_WELL, _MIX_QUEUE = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


class Kick(Struct):
    """It moves a place by `<< up >> down`."""

    up: int
    down: int
    sources: int  # the places from which it ends between the walls


class Turn(Struct):
    after: int
    kicks: Annotated[StructArray[Kick], KICK_COUNT]


class Shape(Struct):
    """One kind of piece in one state."""

    cells: int
    offsets: Annotated[Words, CELLS]
    places: int  # all that are between the walls
    turns: Annotated[StructArray[Turn], 2]


class Shapes(Struct):
    distinct: int  # the later states fill the same cells as these
    states: Annotated[StructArray[Shape], STATE_COUNT]


class KnownMoves(Struct):
    key: int  # a well and a kind
    places: Annotated[Words, STATE_COUNT]


class KnownResult(Struct):
    well: int
    entry: int  # from the top: the round, the queue, and one bit for the result


class Frame(Struct):
    """By state, the places that one level of the recursion has still to try."""

    places: Annotated[Words, STATE_COUNT]


class Geometry(Struct):
    """All that depends only on the width of the well."""

    columns: int
    left_column: int
    right_column: int
    rows_up_to: Annotated[Words, MOST_CELLS + 1]  # by a well's bit length, all cells of its rows
    kinds: Annotated[StructArray[Shapes], KIND_COUNT + 1]


class Search(Geometry):
    """One thread's memory. The tables keep whole keys, and a new entry replaces an old one."""

    lookahead: int  # a well this many pieces from the end is dropped if no queue can clear it
    round: int  # results from other rounds do not count
    blocked: Annotated[Words, STATE_COUNT]
    reached: Annotated[Words, STATE_COUNT]
    turned: Annotated[Words, STATE_COUNT]
    frames: Annotated[StructArray[Frame], MOST_PIECES + 1]
    viable: Annotated[Words, TABLE_SIZE]  # a well, and one bit for whether any queue clears it
    moves: Annotated[StructArray[KnownMoves], TABLE_SIZE]
    results: Annotated[StructArray[KnownResult], TABLE_SIZE]


@inlined
def _slot(well: int, queue: int) -> int:
    return ((well ^ queue * _MIX_QUEUE) * _MIX_WELL >> 64 - TABLE_BITS) & TABLE_SIZE - 1


@inlined
def _recall(search: Search, well: int, queue: int) -> int:
    known = search.results[_slot(well, queue)]
    if known.well == well and known.entry >> 1 == search.round << QUEUE_BITS | queue:
        return known.entry & 1
    return UNKNOWN


@inlined
def _remember(search: Search, well: int, queue: int, result: int) -> int:
    known = search.results[_slot(well, queue)]
    known.well, known.entry = well, (search.round << QUEUE_BITS | queue) << 1 | result
    return result


@inlined
def _covering(shape: Shape, cells: int) -> int:
    """The places where the piece would cover any of these cells."""
    at = shape.offsets
    return cells >> at[0] | cells >> at[1] | cells >> at[2] | cells >> at[3]


@subroutine
def _after(search: Search, well: int, cells: int) -> int:
    """The well once these cells are filled, and the full rows have gone."""
    columns, ends = search.columns, search.right_column
    rows = search.rows_up_to[bit_length(well)]
    well ^= cells
    # Adding ones to a row carries into its last column, unless the row is zero.
    full = ends & rows & ~(((well & ~ends) + (rows & ~ends)) | well)
    while full:
        end = bit_length(full)
        full ^= 1 << end - 1
        well = well >> end << end - columns | well & (1 << end - columns) - 1
    return well


@subroutine
def _splits_evenly(search: Search, well: int) -> bool:
    """No piece can ever cross between two columns that no row joins, whatever is cleared.

    So the cells to the left of such a wall must be a multiple of four.
    """
    columns = search.columns
    joined, pairs = 0, well & well >> 1
    while pairs:
        joined |= pairs
        pairs >>= columns
    walls = ~joined & (1 << columns - 1) - 1
    while walls:
        wall = walls & -walls
        walls ^= wall
        if popcount(well & (2 * wall - 1) * search.left_column) & CELLS - 1:
            return False
    return True


@subroutine
def _flood(search: Search, shapes: Shapes, rows: int) -> None:
    """Spread `reached` by shifts, soft drops and quarter turns, from all its places at once.

    A kick that ends above the line is dropped: what follows from there is a plain drop, since a
    piece in open air always has a kick that fits before any that would take it under a block.
    """
    columns, reached, turned = search.columns, search.reached, search.turned
    to_left, to_right = ~search.right_column, ~search.left_column
    for state in range(STATE_COUNT):
        turned[state] = 0
    is_spreading = True
    while is_spreading:
        is_spreading = False
        for state in range(STATE_COUNT):
            places, before, shape = reached[state], turned[state], shapes.states[state]
            if places == before:
                continue
            is_spreading = True
            fits, last = shape.places & rows & ~search.blocked[state], 0
            while places != last:
                last = places
                places |= (last >> 1 & to_left | last << 1 & to_right | last >> columns) & fits
            reached[state] = turned[state] = places
            for side in range(2):
                turn, waiting = shape.turns[side], places ^ before
                free, arrived = ~search.blocked[turn.after], 0
                for index in range(KICK_COUNT):
                    kick = turn.kicks[index]
                    kicked = waiting & kick.sources & (free << kick.down >> kick.up)
                    arrived |= kicked << kick.up >> kick.down
                    waiting ^= kicked
                reached[turn.after] |= arrived & rows


@subroutine
def _find_places(search: Search, well: int, kind: int, places: Words) -> bool:
    """By state, where a piece can come to rest and leave no uneven split. False if nowhere."""
    shapes, columns = search.kinds[kind], search.columns
    rows = search.rows_up_to[bit_length(well)]
    found = 0
    for state in range(STATE_COUNT):
        places[state] = 0
    for state in range(shapes.distinct):
        shape = shapes.states[state]
        inside = shape.places & ~_covering(shape, ~well)
        rests = inside & ~(inside << columns)
        while rests:
            place = rests & -rests
            rests ^= place
            if _splits_evenly(search, well ^ shape.cells * place):
                places[state] |= place
        found |= places[state]
    if not found:
        return False

    # Most places take a plain drop, which saves the flood.
    solid = shadow = rows ^ well
    while solid:
        solid >>= columns
        shadow |= solid
    tucked = 0
    for state in range(shapes.distinct):
        tucked |= places[state] & _covering(shapes.states[state], shadow)
    if not tucked:
        return True

    for state in range(STATE_COUNT):
        shape = shapes.states[state]
        search.blocked[state] = _covering(shape, rows ^ well)
        search.reached[state] = shape.places & rows & ~_covering(shape, shadow)
    _flood(search, shapes, rows)
    for state in range(shapes.distinct, STATE_COUNT):
        search.reached[state & shapes.distinct - 1] |= search.reached[state]
    found = 0
    for state in range(shapes.distinct):
        places[state] &= search.reached[state]
        found |= places[state]
    return found != 0


@subroutine
def _any_queue_clears(search: Search, well: int) -> int:
    if not well:
        return CLEARS
    slot = _slot(well, 0)
    if search.viable[slot] >> 1 == well:
        return search.viable[slot] & 1
    places = search.frames[popcount(well) // CELLS].places
    for kind in range(1, KIND_COUNT + 1):
        if not _find_places(search, well, kind, places):
            continue
        for state in range(STATE_COUNT):
            left, cells = places[state], search.kinds[kind].states[state].cells
            while left:
                if _any_queue_clears(search, _after(search, well, cells << lowest_bit(left))):
                    search.viable[slot] = well << 1 | CLEARS
                    return CLEARS
                left &= left - 1
    search.viable[slot] = well << 1 | FAILS
    return FAILS


@subroutine
def _moves(search: Search, well: int, kind: int) -> Words:
    """By state, the places worth trying. All queues share them. They last until the next call."""
    known = search.moves[_slot(well, kind)]
    places = known.places
    if known.key == well << KIND_BITS | kind:
        return places
    known.key = well << KIND_BITS | kind
    if _find_places(search, well, kind, places) and popcount(well) // CELLS <= search.lookahead + 1:
        for state in range(STATE_COUNT):
            left, cells = places[state], search.kinds[kind].states[state].cells
            while left:
                place = left & -left
                left ^= place
                if not _any_queue_clears(search, _after(search, well, cells * place)):
                    places[state] ^= place
    return places


@inlined
def _roofing(search: Search, shape: Shape, well: int) -> int:
    """The places where a piece would have an empty cell right beneath it."""
    places, cells = 0, shape.cells
    underside = cells & ~(cells << search.columns)
    while underside:
        places |= well << search.columns >> lowest_bit(underside)
        underside &= underside - 1
    return places


@inlined
def _select(search: Search, well: int, kind: int, roofs: int, places: Words) -> int:
    """Copy the moves that roof a cell, or those that do not. Returns the places of all states."""
    moves, found = _moves(search, well, kind), 0
    for state in range(STATE_COUNT):
        places[state] = moves[state]
        if places[state]:
            roofing = _roofing(search, search.kinds[kind].states[state], well)
            places[state] &= roofing if roofs else ~roofing
            found |= places[state]
    return found


@inlined
def _take(queue: int, second: int) -> tuple[int, int]:
    """The first piece of a queue or, if `second` is 1, the second; and the queue without it."""
    first, rest = queue & KIND_MASK, queue >> KIND_BITS
    if second:
        return rest & KIND_MASK, rest & ~KIND_MASK | first
    return first, rest


@subroutine
def _solve(search: Search, control: int, well: int, queue: int) -> int:
    """CLEARS or FAILS, exactly; or UNKNOWN if the control block ran out of nodes."""
    if not well:
        return CLEARS
    # Step 1. Drop the pieces that come too late, and sort the two that can be played now.
    pieces = popcount(well) // CELLS
    queue &= (1 << KIND_BITS * (pieces + 1)) - 1
    first, second = queue & KIND_MASK, queue >> KIND_BITS & KIND_MASK
    if second > first:
        queue ^= (first ^ second) * (1 << KIND_BITS | 1)

    # Step 2. Another queue, or another order of the same moves, may have been here.
    known = _recall(search, well, queue)
    if known != UNKNOWN:
        return known
    if not count_node(control):
        return UNKNOWN

    # Step 3. Try the places that roof no cell first, and the lowest of those first.
    places = search.frames[pieces].places
    for attempt in range(4):
        roofs, choice = attempt >> 1, attempt & 1
        kind, rest = _take(queue, choice)
        if not kind or (choice and first == second):
            continue
        shapes, left = search.kinds[kind], _select(search, well, kind, roofs, places)
        while left:
            place = left & -left
            left ^= place
            for state in range(shapes.distinct):
                if places[state] & place:
                    after = _after(search, well, shapes.states[state].cells * place)
                    result = _solve(search, control, after, rest)
                    if result == UNKNOWN:
                        return UNKNOWN
                    if result == CLEARS:
                        return _remember(search, well, queue, CLEARS)
    return _remember(search, well, queue, FAILS)


@kernel
def solve_all(search: Search, control: int, well: int, address: int, count: int) -> bool:
    """Replace each of so many queues at `address` by its result. False if it gave up."""
    queues = words_at(address)
    for index in range(count):
        queues[index] = _solve(search, control, well, queues[index])
        if queues[index] == UNKNOWN:
            return False
    return True


MOVE_WORDS = 4  # whether it roofs a cell, its place, its state, and the well after it
MOST_MOVES = STATE_COUNT * MOST_CELLS


@kernel
def list_moves(search: Search, well: int, kind: int, address: int) -> int:
    """Write the moves that are worth trying at `address`, and return how many words that took."""
    words, count, places = words_at(address), 0, _moves(search, well, kind)
    for state in range(STATE_COUNT):
        left, shape = places[state], search.kinds[kind].states[state]
        while left:
            place = lowest_bit(left)
            left &= left - 1
            words[count] = _roofing(search, shape, well) >> place & 1
            words[count + 1], words[count + 2] = place, state
            words[count + 3] = _after(search, well, shape.cells << place)
            count += MOVE_WORDS
    return count
