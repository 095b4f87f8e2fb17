"""Bots that play by trained weights. Only `bots` and `file_format` do without NumPy."""
