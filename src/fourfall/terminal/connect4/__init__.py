"""The Connect Four views."""
