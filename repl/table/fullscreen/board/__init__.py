"""The board, at as much detail as there is room for."""
