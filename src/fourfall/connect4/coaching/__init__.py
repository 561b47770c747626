"""What a player can learn from a game."""
