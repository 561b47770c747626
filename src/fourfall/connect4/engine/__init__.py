"""The compiled searches behind `Solver`. Importing a search loads Numba, so it is done late."""
