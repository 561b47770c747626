"""Where a piece can go, and by which taps."""
