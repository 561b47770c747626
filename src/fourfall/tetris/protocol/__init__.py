"""The Tetris Bot Protocol, from both ends: `service` offers our bot, and `guest` runs another."""
