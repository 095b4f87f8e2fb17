"""The commands of the prompt. Each module in `repl.table.commands` adds its own."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Set
from typing import Any, Literal, TypeAlias

from attrs import frozen

from repl.table.console.base import Suggestion
from repl.table.language import Language

# "play": a live seat. "local": at the table's own machine, so never a guest.
# "hosted": anyone at a hosted table. "host": whoever opened it.
Power: TypeAlias = Literal["play", "local", "sandbox", "replay", "hosted", "host"]
# Each is given the seat, whose class depends on the command's powers.
Action: TypeAlias = Callable[[Any, str], None]
Completer: TypeAlias = Callable[[Any], Iterable[Suggestion]]
Fallback: TypeAlias = Callable[[Any, str], bool]


@frozen
class Command:
    """`usage` is its name in lower case, of one word or more, then any ARGUMENTS."""

    usage: str
    summary: str
    run: Action
    needs: frozenset[Power]
    aliases: tuple[str, ...]
    arguments: Completer | None

    @property
    def name(self) -> str:
        return " ".join(word for word in self.usage.split() if word.isalpha() and word.islower())

    @property
    def takes_argument(self) -> bool:
        return self.usage != self.name

    def usage_in(self, language: Language) -> str:
        return language.t(self.usage) if self.takes_argument else self.usage


_commands: list[Command] = []
_fallbacks: list[tuple[frozenset[Power], Fallback]] = []


def command(
    usage: str,
    summary: str,
    *,
    needs: Iterable[Power] = (),
    aliases: tuple[str, ...] = (),
    arguments: Completer | None = None,
) -> Callable[[Action], Action]:
    """Register `run(seat, argument)`. It may raise CardwrightError, which the seat is shown.

    `summary` is translated when it is shown. `arguments` lists what completion may offer.
    """

    def register(run: Action) -> Action:
        _commands.append(Command(usage, summary, run, frozenset(needs), aliases, arguments))
        return run

    return register


def fallback(*needs: Power) -> Callable[[Fallback], Fallback]:
    """Register `take(seat, line)` for lines that are no command, number or option's whole name.

    It gives whether it took the line. If not, the line is tried as part of an option's name.
    """

    def register(take: Fallback) -> Fallback:
        _fallbacks.append((frozenset(needs), take))
        return take

    return register


def commands(powers: Set[Power]) -> list[Command]:
    return [one for one in _commands if one.needs <= powers]


def fallbacks(powers: Set[Power]) -> list[Fallback]:
    return [take for needs, take in _fallbacks if needs <= powers]


def find_in(language: Language, line: str, powers: Set[Power]) -> tuple[Command, str] | None:
    """Also by its name in the language, in full-width letters, or with no space after it."""
    found = find(line, powers)
    if found and line.isascii():
        return found
    narrow = unicodedata.normalize("NFKC", line).strip()
    spaced = re.sub(r"^([A-Za-z ]*[A-Za-z])(?=[\u2e80-\U0003ffff])", r"\1 ", narrow)
    if loose := find(spaced, powers):
        return found if found and found[0] is loose[0] else loose
    named = [(own, one) for one in commands(powers) if (own := language.command(one.name))]
    for own, one in sorted(named, key=lambda pair: -len(pair[0])):
        rest = narrow[len(own) :]
        is_whole = not (rest[:1].isalpha() and rest[:1].isascii() and own.isascii())
        is_named = is_whole and narrow.casefold().startswith(own.casefold())
        if is_named and (one.takes_argument or not rest):
            return one, rest.strip()
    return None


def find(line: str, powers: Set[Power]) -> tuple[Command, str] | None:
    """The command with the longest name that starts the line, and the rest of the line."""
    named = [(name.split(), one) for one in commands(powers) for name in (one.name, *one.aliases)]
    for name, one in sorted(named, key=lambda pair: -len(pair[0])):
        parts = line.split(None, len(name))
        rest = "".join(parts[len(name) :])
        is_named = [part.casefold() for part in parts[: len(name)]] == name
        if is_named and (one.takes_argument or not rest):
            return one, rest
    return None
