"""What the bot cares about, and how much. scripts/fit_bot.py fits the values."""

FITTED = {
    # The board that a move leaves.
    "hole": -147,  # an empty cell with no way in
    "overhang": -129,  # an empty cell under a block, open from the side
    "row_with_holes": -103,
    "block_over_hole": -12,
    "row_transition": -37,  # from a block to a gap
    "bumpiness": -2,  # between neighbouring columns, the well aside
    "bumpiness_squared": -8,
    "height": -29,  # counting the garbage that waits
    "height_past_half": -23,  # squared
    "well_row": -10,  # full but for the lowest column; up to four count
    "t_slot": 177,
    "t_slot_row": 121,  # that a T would clear there
    "well_at_edge": -39,
    "in_back_to_back": 125,
    "held_t": 55,
    # The move itself.
    "attack": 110,  # for each row
    "attack_squared": 10,  # a large attack is harder to answer
    "combo": 21,  # for each clear in a row before this one
    "single": -115,
    "double": -278,
    "triple": -413,
    "tetris": -134,
    "t_spin_single": -110,
    "t_spin_double": -9,
    "t_spin_triple": 36,
    "mini_t_spin": -91,
    "wasted_t": -113,
}

# With no opponent there is no hurry, so it builds higher and wastes fewer rows on plain clears.
# These were set by trial, on the same seeds as the fit.
ALONE = FITTED | {
    "hole": -118,
    "row_with_holes": -134,
    "row_transition": -21,
    "bumpiness": 2,
    "bumpiness_squared": -4,
    "height": -25,
    "height_past_half": -13,
    "well_row": 30,
    "t_slot": 211,
    "t_slot_row": 98,
    "well_at_edge": -20,
    "in_back_to_back": 160,
    "attack_squared": 2,
    "combo": 10,
    "single": -350,
    "double": -330,
    "triple": -330,
    "wasted_t": -130,
}

# In a race every row is worth the same, however it is cleared, so only a clean, low stack counts.
RACING = {
    name: FITTED[name]
    for name in (
        *("hole", "overhang", "row_with_holes", "block_over_hole", "row_transition"),
        *("bumpiness", "bumpiness_squared", "height", "height_past_half"),
    )
}

# A Dig is won with few pieces by keeping the next holes open, or few cells away from it.
# These were fitted on games of 100 lines, with other seeds than the benchmark has.
DIGGING = {
    "hole": -28,
    "overhang": -62,
    "row_with_holes": -60,
    "block_over_hole": -3,
    "row_transition": -53,
    "bumpiness": -6,
    "bumpiness_squared": -6,
    "height": -16,
    "height_past_half": -10,
    "dug_row": 310,
    "spent_row": 44,  # a cleared row that was not garbage
    "spent_piece": -200,  # until the last row is dug
    "row_in_the_way": -27,  # for each hole that it keeps shut
    "gap_in_the_way": -24,  # an empty cell of such a row
    "next_hole_percent": 60,  # how much a hole counts, beside the one above it
}
