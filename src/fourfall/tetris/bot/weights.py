"""What the bot cares about, and how much. scripts/fit_bot.py fits the values."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The board that a move leaves.
    hole: int = -118  # an empty cell with no way in
    overhang: int = -126  # an empty cell under a block, open from the side
    row_with_holes: int = -134
    block_over_hole: int = -10
    row_transition: int = -21  # from a block to a gap
    bumpiness: int = 2  # between neighbouring columns, the well aside
    bumpiness_squared: int = -4
    height: int = -33
    height_past_half: int = -13  # squared
    well_row: int = 30  # full but for the lowest column; up to four count
    t_slot: int = 211
    t_slot_row: int = 98  # that a T would clear there
    # The move itself. Clears stay in order of rows: the search counts on from the first.
    single: int = -317
    double: int = -174
    triple: int = -149
    tetris: int = 282
    t_spin_single: int = 61
    t_spin_double: int = 396
    t_spin_triple: int = 728
    mini_t_spin: int = -88
    back_to_back: int = 45
    wasted_t: int = -64


# Where each weight is, for compiled code.
INDEX = Weights(*range(len(Weights._fields)))
