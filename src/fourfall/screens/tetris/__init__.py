"""The Tetris pages, which the window and the terminal both show."""
