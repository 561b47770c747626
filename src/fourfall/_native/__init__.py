"""Numba plumbing that the engines share. No game logic lives here."""
