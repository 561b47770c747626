"""The date calculator, for the window and the command line."""
