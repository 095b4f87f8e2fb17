"""The cards as printed, which everyone may read."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from interpreter import Rules
from interpreter.describe import card_text
from repl.table.language import Language


class Entry(NamedTuple):
    name: str
    kind: str
    text: str


@lru_cache(maxsize=8)
def catalogue(rules: Rules, language: Language) -> dict[str, list[Entry]]:
    """By name as declared, which things of different packs can share."""
    found: dict[str, list[Entry]] = {}
    for thing in rules.program.definitions:
        text = language.t(card_text(rules.program, thing))
        found.setdefault(thing.name, []).append(Entry(thing.name, thing.kind.name, text))
    return found
