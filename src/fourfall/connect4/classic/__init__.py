"""`Board` and `Grid`: two classic course assignments, each a list of lists of characters."""
