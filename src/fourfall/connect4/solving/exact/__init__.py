"""The search for four in a row on a board that fits in 128 bits. It compiles once for each size."""
