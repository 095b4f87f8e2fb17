"""The names of features. They are made from the rules' own words, so they outlast an edit."""

from __future__ import annotations

import sys
from collections.abc import Container, Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Final

from interpreter.program.model import Definition, Program
from interpreter.program.types import NUMBER, TEXT, TRUTH, Enum
from interpreter.runtime.compiled.layout import column_of
from interpreter.runtime.data import Lazy, Text
from interpreter.runtime.state.game_state import State
from interpreter.syntax import nodes

Names = tuple[str, ...]

LONGEST_WORD: Final = 60
_STEPS: Final = (2, 4, 6, 9, 12, 16, 20, 25, 32, 45, 64, 100, 200, 500)
_LONGEST_TEXT: Final = 20  # a longer one is wording
_MOST_EXACT: Final = 24
_MOST_TRAITS: Final = 12


def interned(names: Iterable[str]) -> Names:
    """They are looked up at every decision, and the very same string is found soonest."""
    return tuple(map(sys.intern, names))


@lru_cache(maxsize=1 << 14)
def amount(name: str, number: int) -> Names:
    """A small number itself, and each step that it reaches: near numbers share most features."""
    size, sign = abs(number), "<-" if number < 0 else ">"
    steps = [f"{name}{sign}{step}" for step in _STEPS if size >= step]
    return (f"{name}={number}", *steps) if size <= _MOST_EXACT else tuple(steps)


def word_for(value: object) -> str:
    """Of a number, a truth, an enum's member or a text with no blanks. Anything else has none."""
    if type(value) is Text:
        return value.words if len(value.words) <= _LONGEST_TEXT else ""
    return str(value)[:LONGEST_WORD] if isinstance(value, int | str) else ""


class Naming:
    """An `unfamiliar` thing goes by its kind, so it gets what was learned of others like it."""

    def __init__(self, state: State, unfamiliar: Container[Definition]) -> None:
        self.unfamiliar = unfamiliar
        self._layout, self._printed = state.compiled.layout, state.printed
        self.name: Lazy[Definition, str] = Lazy(self._name)
        self.traits: Lazy[Definition, Names] = Lazy(self._traits)

    def _name(self, model: Definition) -> str:
        return f"a {model.kind.name}" if model in self.unfamiliar else model.name[:LONGEST_WORD]

    def _traits(self, model: Definition) -> Names:
        """Its kind, and the numbers and words that are printed on it."""
        found, row = [f"is {model.kind.name}"], self._layout.copy(model)
        for field in self._layout.program.fields_of(model.kind):
            is_plain = field.type in (NUMBER, TEXT, TRUTH) or isinstance(field.type, Enum)
            if is_plain and not (field.derived or field.is_secret or field.author.is_prelude):
                word = word_for(self._printed[column_of(field)][row])
                if word and model.formula(field) is not field.default:
                    found.append(f"{field.name}={word}")
        return tuple(found[:_MOST_TRAITS])


@lru_cache(maxsize=8)
def fingerprints(program: Program) -> dict[Definition, str]:
    """For each thing, a digest that changes with its own rules, and when a pack alters it."""
    return {model: _fingerprint(model) for model in program.definitions}


def _fingerprint(model: Definition) -> str:
    members = model.node.members if model.node else ()
    rules = [one for one in members if not _is_wording(one)]
    packs = sorted({one.pack.name for one in model.changed_by if one.pack.is_added})
    return sha256(repr((model.name, model.kind.name, rules, packs)).encode()).hexdigest()[:10]


def _is_wording(member: object) -> bool:
    name = member.name.text if isinstance(member, nodes.Setting) else ""
    return name in ("text", "art") or name.startswith("face_")
