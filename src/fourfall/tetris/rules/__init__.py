"""The pieces, the well, the scoring and the modes."""
