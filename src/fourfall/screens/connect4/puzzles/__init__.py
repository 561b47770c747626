"""Puzzles: the daily one, an endless run, and the player's own mistakes."""
