"""What the front ends share: the player's profile, games in progress, and their wording."""
