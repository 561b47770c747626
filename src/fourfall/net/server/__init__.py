"""The server: rooms, the games in them, and the page that a browser gets."""
