"""A table of people and bots, with no terminal and no sockets."""
