"""From rule text to a typed program, or to diagnostics.

The ways in are `compose.check_bundle` and, for what is typed in a game, `typed.py`.
"""
