"""A checked program, as data: what the checker makes and everything after it reads."""
