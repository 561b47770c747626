"""Small helpers that every layer may use. None of them knows of a game or a screen."""
