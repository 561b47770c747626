"""The rules, positions, and how they are written as text."""
