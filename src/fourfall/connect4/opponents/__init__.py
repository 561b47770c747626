"""The computer as a player, and matches between two opponents."""
