"""The Tetris views."""
