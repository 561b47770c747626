"""What the bot cares about, and how much. scripts/fit_bot.py fits the values."""

FITTED = {
    # The board that a move leaves.
    "hole": -118,  # an empty cell with no way in
    "overhang": -126,  # an empty cell under a block, open from the side
    "row_with_holes": -134,
    "block_over_hole": -10,
    "row_transition": -21,  # from a block to a gap
    "bumpiness": 2,  # between neighbouring columns, the well aside
    "bumpiness_squared": -4,
    "height": -25,  # counting the garbage that waits
    "height_past_half": -13,  # squared
    "well_row": 30,  # full but for the lowest column; up to four count
    "t_slot": 211,
    "t_slot_row": 98,  # that a T would clear there
    "well_at_edge": -20,
    "in_back_to_back": 130,
    "held_t": 30,
    # The move itself.
    "attack": 110,  # for each row
    "attack_squared": 2,  # a large attack is harder to answer
    "combo": 10,  # for each clear in a row before this one
    "single": -300,
    "double": -280,
    "triple": -280,
    "tetris": -120,
    "t_spin_single": -130,
    "t_spin_double": -20,
    "t_spin_triple": 80,
    "mini_t_spin": -120,
    "wasted_t": -100,
}
