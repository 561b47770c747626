"""The messages of the Tetris Bot Protocol, and our bot as a `service` that speaks it."""
