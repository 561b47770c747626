"""A well in play, with no page around it. The Tetris pages and the settings both use it."""
