"""Five short lessons that are played on the board."""
