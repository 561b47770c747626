"""The course assignments. Each is one file that imports only the standard library."""
