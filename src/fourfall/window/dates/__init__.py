"""The date calculator's screen."""
