"""The Tetris screens."""
