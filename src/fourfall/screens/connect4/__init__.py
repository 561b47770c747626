"""Connect Four as the front ends play it."""
