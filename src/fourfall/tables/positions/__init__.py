"""Files of Connect Four positions."""
