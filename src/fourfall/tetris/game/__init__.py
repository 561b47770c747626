"""A game in motion, its record, and two games that play each other."""
