"""A game as fumen, text, an array or a picture."""
