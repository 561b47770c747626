"""What the bot cares about, and how much. scripts/fit_bot.py fits the values."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The board that a move leaves.
    hole: int = -260  # an empty cell with no way in
    overhang: int = -110  # an empty cell under a block, open from the side
    row_with_holes: int = -200
    block_over_hole: int = -22
    row_transition: int = -14  # from a block to a gap
    bumpiness: int = -18  # between neighbouring columns, the well aside
    bumpiness_squared: int = -6
    height: int = -12
    height_past_half: int = -40  # squared
    well_row: int = 45  # full but for the lowest column; up to four count
    t_slot: int = 150
    t_slot_row: int = 110  # that a T would clear there
    # The move itself.
    single: int = -260
    double: int = -230
    triple: int = -150
    tetris: int = 520
    t_spin_single: int = 60
    t_spin_double: int = 560
    t_spin_triple: int = 600
    mini_t_spin: int = -120
    back_to_back: int = 90
    wasted_t: int = -120


# Where each weight is, for compiled code.
INDEX = Weights(*range(len(Weights._fields)))
