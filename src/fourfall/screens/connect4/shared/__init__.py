"""Connect Four with a friend who is elsewhere."""
