"""Players that see only what their seat sees. See docs/bots.md."""

from interpreter.bots.bot import Bot, Situation, decide
from interpreter.bots.names import (
    BOT_NAMES,
    DEFAULT_FOR_REPORTS,
    DEFAULT_OPPONENT,
    LEVELS,
    as_bot_name,
    check_bot,
    make_bot,
)

__all__ = [
    "BOT_NAMES",
    "DEFAULT_FOR_REPORTS",
    "DEFAULT_OPPONENT",
    "LEVELS",
    "Bot",
    "Situation",
    "as_bot_name",
    "check_bot",
    "decide",
    "make_bot",
]
