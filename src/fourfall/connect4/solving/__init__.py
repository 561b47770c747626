"""`Solver`, its opening book and its two engines. An engine loads Numba, so it is imported late."""
