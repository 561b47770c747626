"""The worth of a board, and apart from that, the reward for the move that made it."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import lowest_bit, popcount
from fourfall._native.memory import Words
from fourfall.tetris.bot import offsets as at
from fourfall.tetris.bot.weights import INDEX
from fourfall.tetris.scoring import TETRIS_ROWS
from fourfall.tetris.stack import MARGIN


@inlined
def weight(words: Words, index: int) -> int:
    return words[at.WEIGHTS + index]


@inlined
def reward(words: Words, kind: int, spin: int, rows: int, was_chained: int) -> int:
    value = weight(words, INDEX.wasted_t) if kind == at.T and not (spin and rows) else 0
    if not rows:
        return value
    if was_chained and (spin or rows == TETRIS_ROWS):
        value += weight(words, INDEX.back_to_back)
    if spin == at.MINI:
        return value + weight(words, INDEX.mini_t_spin)
    return value + weight(words, (INDEX.t_spin_single if spin else INDEX.single) + rows - 1)


@inlined
def board_worth(words: Words, node: int) -> int:
    height = words[node + at.TOP] - MARGIN
    past_half = max(height - words[at.FIELD_ROWS] // 2, 0)
    value = (
        weight(words, INDEX.height) * height + weight(words, INDEX.height_past_half) * past_half**2
    )
    return value + _rows_worth(words, node) + _surface_worth(words, node)


@inlined
def _rows_worth(words: Words, node: int) -> int:
    """Holes and T slots, from the top down. It notes the height of each column on the way."""
    board, inside = node + at.BOARD, words[at.INSIDE]
    for column in range(MARGIN, MARGIN + words[at.COLUMNS]):
        words[at.HEIGHTS + column] = MARGIN
    value = covered = twice_covered = best_slot = 0
    for y in range(words[node + at.TOP] - 1, MARGIN - 1, -1):
        row = words[board + y]
        gaps = covered & ~row
        if gaps:
            open_air = ~(covered | row)
            overhangs = gaps & (open_air << 1 | open_air >> 1)
            value += weight(words, INDEX.overhang) * popcount(overhangs)
            value += weight(words, INDEX.hole) * popcount(gaps ^ overhangs)
            value += weight(words, INDEX.row_with_holes) if gaps ^ overhangs else 0
            value += weight(words, INDEX.block_over_hole) * _blocks_above(
                words, gaps & twice_covered, y
            )
            best_slot = max(best_slot, _t_slot_worth(words, board + y, open_air))
        value += weight(words, INDEX.row_transition) * (popcount(row ^ row >> 1) - 2)
        tops = row & inside & ~covered
        twice_covered, covered = covered, covered | tops
        while tops:
            words[at.HEIGHTS + lowest_bit(tops)] = y + 1
            tops &= tops - 1
    return value + best_slot


@inlined
def _blocks_above(words: Words, gaps: int, y: int) -> int:
    total = 0
    while gaps:
        total += min(words[at.HEIGHTS + lowest_bit(gaps)] - y - 1, TETRIS_ROWS)
        gaps &= gaps - 1
    return total


@inlined
def _t_slot_worth(words: Words, row: int, open_air: int) -> int:
    """A gap of three over a gap of one, with a block over just one end."""
    below, middle, above = words[row - 1], words[row], words[row + 1]
    notches = open_air & ~(middle << 1 | middle >> 1 | below) & below << 1 & below >> 1
    slots = notches & (above << 1 ^ above >> 1)
    if not slots:
        return 0
    rows = (popcount(~below) == 1) + (popcount(~middle) == 3)
    return weight(words, INDEX.t_slot) + weight(words, INDEX.t_slot_row) * rows


@inlined
def _surface_worth(words: Words, node: int) -> int:
    first, end = at.HEIGHTS + MARGIN, at.HEIGHTS + MARGIN + words[at.COLUMNS]
    well = first
    for column in range(first, end):
        well = column if words[column] <= words[well] else well
    value, last = 0, words[first + (well == first)]
    for column in range(first, end):
        if column != well:
            step, last = abs(words[column] - last), words[column]
            value += (
                weight(words, INDEX.bumpiness) * step
                + weight(words, INDEX.bumpiness_squared) * step**2
            )
    for y in range(words[well], words[well] + TETRIS_ROWS):
        if popcount(~words[node + at.BOARD + y]) != 1:
            break
        value += weight(words, INDEX.well_row)
    return value
