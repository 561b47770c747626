"""Playing someone who is elsewhere: the protocol, the server, its page and the client."""
