"""Playing a checked program. See docs/architecture.md."""

from interpreter.runtime.saves.writer import MARK as SAVE_MARK

__all__ = [
    "SAVE_MARK",
]
