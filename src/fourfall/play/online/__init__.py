"""What both games need to reach a friend who is elsewhere. It imports `net` only when used."""
