"""Bots by name."""

from interpreter.bots.bot import Bot
from interpreter.bots.random_bot import RandomBot
from interpreter.errors import UsageError

BOT_NAMES = ("random", "greedy", "search")


def make_bot(name: str, seed: int) -> Bot:
    """A new bot for one seat of one game."""
    if name.partition(":")[0] not in BOT_NAMES:
        raise UsageError(f'There is no bot "{name}". The bots are: {", ".join(BOT_NAMES)}.')
    return RandomBot(seed)
