"""The prompt's commands. Importing this package adds them all to `input.registry`."""

from repl.table.commands import authoring, leaving, looking, offers, replay, rewinding, sandbox, why

__all__ = ["authoring", "leaving", "looking", "offers", "replay", "rewinding", "sandbox", "why"]
