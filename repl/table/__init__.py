"""The table in a terminal: one seat, its prompt and its screen."""
