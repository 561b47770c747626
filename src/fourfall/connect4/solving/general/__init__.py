"""The search for any rules. It compiles once for all sizes, and estimates what it cannot prove."""
