"""Files of Connect Four positions, and files that are agents."""
