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
from fourfall._native.memory import LIMIT, WORD_BYTES, Words, count_node, read_shared, words_at
from fourfall._native.structs import Struct, StructArray
from fourfall.tetris.moves.perfect.problem import CELLS, MOST_CELLS
from fourfall.tetris.rules.pieces import KINDS, STATES

MOST_PIECES = MOST_CELLS // CELLS
KIND_COUNT, STATE_COUNT, KICK_COUNT = len(KINDS), len(STATES), 5
KIND_BITS, KIND_MASK = 3, 7
QUEUE_BITS = KIND_BITS * (MOST_PIECES + 1)
FAILS, CLEARS, UNKNOWN = range(3)

ALL_OPENINGS = -1
QUICK_PIECES = 2  # the openings of so small a well take microseconds
MOST_MOVES = STATE_COUNT * MOST_CELLS

MOVES_KEPT = 1 << 17
TABLE_BITS = 16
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


class Move(Struct):
    where: int  # its place and its state
    after: int  # the well that it leaves
    openings: int  # of that well


class MoveList(Struct):
    """A run of `Search.moves`. Those from the middle on roof a cell."""

    key: int  # a well and a kind
    start: int
    middle: int
    end: int


class Known(Struct):
    well: int
    entry: int  # its openings; or the round, a queue, and one bit for the result


class Frame(Struct):
    """What one level of the recursion has still to try."""

    places: Annotated[Words, STATE_COUNT]
    chosen: Annotated[Words, STATE_COUNT]
    wells: Annotated[Words, MOST_MOVES]


class Geometry(Struct):
    """All that depends only on the width of the well."""

    columns: int
    left_column: int
    right_column: int
    rows_up_to: Annotated[Words, MOST_CELLS + 1]  # by a well's bit length, all cells of its rows
    kinds: Annotated[StructArray[Shapes], KIND_COUNT + 1]


class Search(Geometry):
    """One thread's memory. The tables keep whole keys, and a new entry replaces an old one."""

    lookahead: int  # a well this many pieces from the end has its openings worked out
    control: int  # the address of its control block
    round: int  # results from other rounds do not count
    blocked: Annotated[Words, STATE_COUNT]
    reached: Annotated[Words, STATE_COUNT]
    turned: Annotated[Words, STATE_COUNT]
    frames: Annotated[StructArray[Frame], MOST_PIECES + 1]
    openings: Annotated[StructArray[Known], TABLE_SIZE]
    results: Annotated[StructArray[Known], TABLE_SIZE]
    lists: Annotated[StructArray[MoveList], TABLE_SIZE]
    written: int  # the moves so far. They go round and round
    moves: Annotated[StructArray[Move], MOVES_KEPT]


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


@inlined
def _firsts(openings: int) -> int:
    """A bit for each kind that some opening starts with."""
    firsts = 0
    for kind in range(KIND_COUNT + 1):
        firsts |= (openings >> (kind << KIND_BITS) & 0xFF != 0) << kind
    return firsts


@subroutine
def _openings(search: Search, well: int) -> int:
    """Bit `8 * first + second` says that some clear starts with those kinds. Zero is a dead end."""
    if not well:
        return ALL_OPENINGS
    known = search.openings[_slot(well, 0)]
    if known.well == well:
        return known.entry
    pieces = popcount(well) // CELLS
    if pieces > QUICK_PIECES and not read_shared(search.control + LIMIT * WORD_BYTES):
        return ALL_OPENINGS  # it has been halted, and too many openings do no harm
    places, openings = search.frames[pieces].places, 0
    for kind in range(1, KIND_COUNT + 1):
        if not _find_places(search, well, kind, places):
            continue
        later = 0
        for state in range(STATE_COUNT):
            left, cells = places[state], search.kinds[kind].states[state].cells
            while left:
                later |= _openings(search, _after(search, well, cells << lowest_bit(left)))
                left &= left - 1
        openings |= _firsts(later) << (kind << KIND_BITS)
    known.well, known.entry = well, openings
    return openings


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
def _add_move(search: Search, well: int, kind: int, state: int, place: int) -> None:
    after = _after(search, well, search.kinds[kind].states[state].cells << place)
    is_near_end = popcount(after) // CELLS <= search.lookahead
    openings = _openings(search, after) if is_near_end else ALL_OPENINGS
    if openings:
        move = search.moves[search.written & MOVES_KEPT - 1]
        move.after, move.openings, move.where = after, openings, place * STATE_COUNT + state
        search.written += 1


@subroutine
def _write_moves(search: Search, well: int, kind: int, known: MoveList) -> None:
    """Those that roof no cell come first, and the lowest of those first."""
    known.key = well << KIND_BITS | kind
    known.start = known.middle = known.end = search.written
    frame = search.frames[popcount(well) // CELLS]
    if not _find_places(search, well, kind, frame.places):
        return
    shapes, chosen = search.kinds[kind], frame.chosen
    for roofs in range(2):
        known.middle, left = search.written, 0
        for state in range(shapes.distinct):
            roofing = _roofing(search, shapes.states[state], well)
            chosen[state] = frame.places[state] & (roofing if roofs else ~roofing)
            left |= chosen[state]
        while left:
            place = lowest_bit(left)
            left &= left - 1
            for state in range(shapes.distinct):
                if chosen[state] >> place & 1:
                    _add_move(search, well, kind, state, place)
    known.end = search.written


@inlined
def _moves(search: Search, well: int, kind: int) -> MoveList:
    """The moves worth trying, which all queues share. They last until the next call."""
    known = search.lists[_slot(well, kind)]
    if known.key != well << KIND_BITS | kind or search.written - known.start > MOVES_KEPT:
        _write_moves(search, well, kind, known)
    return known


@inlined
def _openings_of(queue: int) -> int:
    """The first two pieces that a queue can play, with the hold, as bits like `_openings`."""
    first, second = queue & KIND_MASK, queue >> KIND_BITS & KIND_MASK
    third = 1 << (queue >> 2 * KIND_BITS & KIND_MASK)
    starting_first = (third | 1 << second) << (first << KIND_BITS)
    return starting_first | (third | 1 << first) << (second << KIND_BITS)


@inlined
def _select(search: Search, well: int, kind: int, roofs: int, rest: int, wells: Words) -> int:
    """Copy the wells after the moves that suit the rest of the queue, and return how many."""
    known, wanted, count = _moves(search, well, kind), _openings_of(rest), 0
    start, end = (known.middle, known.end) if roofs else (known.start, known.middle)
    for index in range(start, end):
        move = search.moves[index & MOVES_KEPT - 1]
        wells[count] = move.after
        count += move.openings & wanted != 0
    return count


@inlined
def _take(queue: int, second: int) -> tuple[int, int]:
    """The first piece of a queue or, if `second` is 1, the second; and the queue without it."""
    first, rest = queue & KIND_MASK, queue >> KIND_BITS
    if second:
        return rest & KIND_MASK, rest & ~KIND_MASK | first
    return first, rest


@subroutine
def _solve(search: Search, well: int, queue: int) -> int:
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
    if not count_node(search.control):
        return UNKNOWN

    # Step 3. Try both pieces where they roof no cell, and then elsewhere.
    wells = search.frames[pieces].wells
    for attempt in range(4):
        roofs, choice = attempt >> 1, attempt & 1
        kind, rest = _take(queue, choice)
        if not kind or (choice and first == second):
            continue
        for index in range(_select(search, well, kind, roofs, rest, wells)):
            result = _solve(search, wells[index], rest)
            if result == UNKNOWN:
                return UNKNOWN
            if result == CLEARS:
                return _remember(search, well, queue, CLEARS)
    return _remember(search, well, queue, FAILS)


@kernel
def solve_all(search: Search, well: int, address: int, count: int) -> bool:
    """Replace each of so many queues at `address` by its result. False if it gave up."""
    queues = words_at(address)
    for index in range(count):
        queues[index] = _solve(search, well, queues[index])
        if queues[index] == UNKNOWN:
            return False
    return True


@kernel
def list_moves(search: Search, well: int, kind: int, address: int) -> int:
    """Write each move's `where` and `after` at `address`, and return how many moves there are."""
    words, known = words_at(address), _moves(search, well, kind)
    for index in range(known.end - known.start):
        move = search.moves[known.start + index & MOVES_KEPT - 1]
        words[2 * index], words[2 * index + 1] = move.where, move.after
    return known.end - known.start
