"""The process that browsers talk to. It checks and forwards, and runs no rules.

`server` listens, `guard` checks each request, and `app` routes it: to `assets`, to `cards`, or
through a `connection` to the `lobby` or the `tables`.
"""
