"""Wording for one reader: log lines, labels and the board."""
