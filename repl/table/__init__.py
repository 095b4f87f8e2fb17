"""The table: a referee with no I/O, seats that read only their view, and consoles under them."""
