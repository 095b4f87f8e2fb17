"""Bots by name."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Final

from interpreter.bots.bot import Bot
from interpreter.bots.easy import EasyBot
from interpreter.bots.greedy import GreedyBot
from interpreter.bots.learned.bots import LearnedBot
from interpreter.bots.random_bot import RandomBot
from interpreter.bots.search import SearchBot
from interpreter.bots.strategy import StrategyBot, strategy_named
from interpreter.errors import UsageError
from interpreter.runtime import Rules

_EXPERT_STEPS: Final = 100

_BOTS: Final[dict[str, Callable[[int], Bot]]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "greedy": GreedyBot,
    "search": SearchBot,
    "quick": lambda seed: LearnedBot(seed, GreedyBot(seed)),
    "expert": lambda seed: LearnedBot(seed, SearchBot(seed), _EXPERT_STEPS),
}
BOT_NAMES: Final = tuple(_BOTS)
DEFAULT_OPPONENT: Final = "expert"  # at a table with people
DEFAULT_FOR_REPORTS: Final = "quick"
LEVELS: Final = ("easy", "greedy", DEFAULT_OPPONENT)  # to offer a person, weakest first
MOST_ITERATIONS: Final = 100_000


def make_bot(name: str, seed: int) -> Bot:
    """A new bot, for one seat of one game. `search:500` gives `search` a budget in iterations."""
    word, colon, budget = (part.strip() for part in name.casefold().partition(":"))
    if word == "strategy":
        if not budget:
            raise UsageError('Name the strategy after a colon, as in "strategy:NAME".')
        return StrategyBot(seed, budget)
    if word == "learned":
        return _learned(name.partition(":")[2].strip(), seed)
    if word not in BOT_NAMES:
        near = get_close_matches(word, BOT_NAMES, n=1)
        guess = f' Did you mean "{near[0]}"?' if near else ""
        known = ", ".join([*BOT_NAMES, "learned:FILE", "strategy:NAME"])
        raise UsageError(f'There is no bot "{name}".{guess} The bots are: {known}.')
    if not colon:
        return _BOTS[word](seed)
    if word != "search":
        raise UsageError(f'Only "search" takes a budget. Write "{word}", not "{name}".')
    is_number = budget.isdecimal() and len(budget) <= len(str(MOST_ITERATIONS))
    if not is_number or not 1 <= int(budget) <= MOST_ITERATIONS:
        raise UsageError(
            f'The budget in "{name}" must be a number of iterations from 1 to '
            f'{MOST_ITERATIONS:,}, as in "search:500".'
        )
    return SearchBot(seed, int(budget))


def _learned(path: str, seed: int) -> Bot:
    if not path:
        raise UsageError('Name the file after a colon, as in "learned:bots.weights".')
    from interpreter.bots.learned.finding import network_in, read_file

    network_in(file := read_file(path))  # refuses a damaged one now
    return LearnedBot(seed, GreedyBot(seed), file=file)


def as_bot_name(typed: str) -> str:
    """In small letters, but for the name of a file."""
    word, colon, rest = typed.partition(":")
    return f"learned{colon}{rest}" if word.strip().lower() == "learned" else typed.lower()


def check_bot(name: str, rules: Rules) -> None:
    """Refuse a name that is no bot's, or a bot that cannot play by these rules."""
    if isinstance(bot := make_bot(name, 0), StrategyBot):
        strategy_named(rules, bot.name)
    elif isinstance(bot, LearnedBot):
        bot.network(rules)
