"""A game in progress as plain data: things, zones, the ability index, dice and the log."""
