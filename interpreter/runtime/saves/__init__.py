"""Saves. docs/saves.md describes the format, and how a later version plays one again.

format     what a save holds
reader     bytes to a `Save`, or the reason why not
writer     a game to bytes
checksum   of a position
steps      a question and its answer, as a save names them
logs       every seat's log, with each shared line kept once
cursor     a game being played again
playback   plays a save's steps, and finds the last decision that holds
format1    the same for format 1, and format1_checksum its checksum

Nothing here imports `Game` or `Rules`. `runtime/resuming.py` makes those from a save.
"""
