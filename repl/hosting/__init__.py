"""A table served over SSH. See docs/hosting.md.

the evening: party, table, understudy, discretion
one guest:   guest, visit, commands, links, keyboard
getting in:  server, door, keys
"""
