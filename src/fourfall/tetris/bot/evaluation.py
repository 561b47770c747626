"""The worth of a board, and apart from that, the reward for the move that made it."""

from fourfall._native.compiler import inlined
from fourfall._native.lanes import lowest_bit, popcount
from fourfall._native.memory import Words
from fourfall.tetris.bot.state import MINI, BeamNode, CandidateMove, SearchRules, T, Weights
from fourfall.tetris.rules.scoring import TETRIS_ROWS
from fourfall.tetris.rules.stack import MARGIN

DEEPEST_COVER = 4  # blocks over a hole beyond this many make it no worse
HOLES_AHEAD = 5  # of a Dig's garbage, from the top
WALL_TRANSITIONS = 2  # even an empty row has these


@inlined
def reward(weights: Weights, move: CandidateMove, rows: int, attack: int, combo: int) -> int:
    value = weights.wasted_t if move.kind == T and not (move.spin and rows) else 0
    if not rows:
        return value
    if move.spin == MINI:
        value += weights.mini_t_spin
    elif move.spin:
        spins = weights.t_spin_single, weights.t_spin_double, weights.t_spin_triple
        value += spins[min(rows, len(spins)) - 1]  # a set-up may have full rows
    else:
        value += (weights.single, weights.double, weights.triple, weights.tetris)[
            min(rows, TETRIS_ROWS) - 1
        ]
    return (
        value + (weights.attack + weights.attack_squared * attack) * attack + weights.combo * combo
    )


@inlined
def digging_reward(weights: Weights, rows: int, dug: int) -> int:
    return weights.spent_piece + weights.dug_row * dug + weights.spent_row * (rows - dug)


@inlined
def worth(rules: SearchRules, weights: Weights, node: BeamNode, heights: Words) -> int:
    height = node.top - MARGIN + node.risen + node.pending
    past_half = max(height - rules.field_rows // 2, 0)
    value = weights.height * height + weights.height_past_half * past_half * past_half
    value += weights.in_back_to_back * node.is_back_to_back + weights.held_t * (node.held == T)
    value += _rows_worth(rules, weights, node, heights)
    if node.to_dig:
        value += _digging_worth(weights, node)
    return value + _surface_worth(rules, weights, node, heights)


@inlined
def _digging_worth(weights: Weights, node: BeamNode) -> int:
    """The rows that must be filled and cleared to open each of the garbage's next holes.

    A row is in the way if it has a block over such a hole, or over a gap in a row that is.
    """
    floor, holes, value, percent = MARGIN + node.to_dig, 0, 0, 100
    for hole in range(min(node.to_dig, HOLES_AHEAD)):
        holes |= ~node.rows[floor - 1 - hole]
        to_open = holes
        for y in range(floor, node.top):
            if node.rows[y] & to_open:
                gaps = ~node.rows[y]
                to_open |= gaps
                value += percent * (
                    weights.row_in_the_way + weights.gap_in_the_way * popcount(gaps)
                )
        percent = percent * weights.next_hole_percent // 100
    return value // 100


@inlined
def _rows_worth(rules: SearchRules, weights: Weights, node: BeamNode, heights: Words) -> int:
    """Holes and T slots, from the top down. It notes the height of each column on the way."""
    for column in range(MARGIN, MARGIN + rules.columns):
        heights[column] = MARGIN
    value = covered = twice_covered = best_slot = transitions = 0
    for y in range(node.top - 1, MARGIN - 1, -1):
        row = node.rows[y]
        gaps = covered & ~row
        if gaps:
            open_air = ~(covered | row)
            overhangs = gaps & (open_air << 1 | open_air >> 1)
            holes = gaps ^ overhangs
            value += weights.overhang * popcount(overhangs) + weights.hole * popcount(holes)
            value += weights.row_with_holes if holes else 0
            value += weights.block_over_hole * _blocks_above(heights, gaps & twice_covered, y)
            best_slot = max(best_slot, _t_slot_worth(weights, node, y, open_air))
        transitions += popcount(row ^ row >> 1) - WALL_TRANSITIONS
        tops = row & ~rules.empty_row & ~covered
        twice_covered, covered = covered, covered | tops
        while tops:
            heights[lowest_bit(tops)] = y + 1
            tops &= tops - 1
    return value + best_slot + weights.row_transition * transitions


@inlined
def _blocks_above(heights: Words, gaps: int, y: int) -> int:
    total = 0
    while gaps:
        total += min(heights[lowest_bit(gaps)] - y - 1, DEEPEST_COVER)
        gaps &= gaps - 1
    return total


@inlined
def _t_slot_worth(weights: Weights, node: BeamNode, y: int, open_air: int) -> int:
    """A gap of three over a gap of one, with a block over just one end."""
    below, middle, above = node.rows[y - 1], node.rows[y], node.rows[y + 1]
    notches = open_air & ~(middle << 1 | middle >> 1 | below) & below << 1 & below >> 1
    if not notches & (above << 1 ^ above >> 1):
        return 0
    return weights.t_slot + weights.t_slot_row * (
        (popcount(~below) == 1) + (popcount(~middle) == 3)
    )


@inlined
def _surface_worth(rules: SearchRules, weights: Weights, node: BeamNode, heights: Words) -> int:
    well = MARGIN
    for column in range(MARGIN, MARGIN + rules.columns):
        well = column if heights[column] <= heights[well] else well
    steps, squares, last = 0, 0, heights[MARGIN + (well == MARGIN)]
    for column in range(MARGIN, MARGIN + rules.columns):
        height = last if column == well else heights[column]
        step, last = abs(height - last), height
        steps, squares = steps + step, squares + step * step
    value = weights.bumpiness * steps + weights.bumpiness_squared * squares
    value += weights.well_at_edge * (well in (MARGIN, MARGIN + rules.columns - 1))
    for y in range(heights[well], min(heights[well] + TETRIS_ROWS, node.top)):
        if popcount(~node.rows[y]) != 1:
            break
        value += weights.well_row
    return value
