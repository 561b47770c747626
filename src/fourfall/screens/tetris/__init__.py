"""Tetris as the front ends play it."""
