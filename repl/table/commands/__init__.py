"""The prompt's commands. Importing this package adds them all to `input.registry`."""

from repl.table.commands import (
    aids,
    authoring,
    leaving,
    looking,
    offers,
    replay,
    rewinding,
    sandbox,
    why,
)

__all__ = [
    "aids",
    "authoring",
    "leaving",
    "looking",
    "offers",
    "replay",
    "rewinding",
    "sandbox",
    "why",
]
