"""The Connect Four screens."""
