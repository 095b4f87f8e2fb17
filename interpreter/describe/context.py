"""What is known while one thing's rules are put into words."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

from attrs import Factory, define, evolve

from interpreter.check import ir
from interpreter.check.model import Field, Program, Verb
from interpreter.check.types import Kind, Type, item_of
from interpreter.describe.english import YOU, Words, plural

# Wording can nest and repeat, so a few lines of rules could otherwise make endless text.
_MOST_CHARACTERS: Final = 200_000
_COST_OF_A_PHRASE: Final = 20


class TooLongError(Exception):
    pass


@define
class Work:
    """Shared by all the contexts of one thing. `unworded` are the words used that have no `reads`."""

    program: Program
    unworded: dict[str, None] = Factory(dict)
    room: int = _MOST_CHARACTERS

    def spend(self, text: object = "") -> None:
        self.room -= _COST_OF_A_PHRASE + len(str(text))
        if self.room < 0:
            raise TooLongError


@define
class Context:
    """`slots` says what to call each local. `inside` are the words being worded, outermost first."""

    work: Work
    slots: dict[int, Words]
    inside: tuple[Verb | Field, ...] = ()
    given: Words | None = None  # what a wording's own field stands for

    def branch(self) -> Context:
        return evolve(self, slots=dict(self.slots))

    def naming(self, slot: int, words: Words) -> Context:
        return evolve(self, slots={**self.slots, slot: words})

    def within(self, word: Verb | Field, slots: dict[int, Words]) -> Context:
        return Context(self.work, {ir.YOU: YOU, **slots}, (*self.inside, word))

    def spelt(self, name: str) -> str:
        """A kind or enum member, with capital letters if the game's own prose gives it them."""
        words = name.replace("_", " ").strip()
        return words.title() if _is_capitalised(_prose(self.work.program), words) else words

    def noun(self, type_: Type) -> str:
        item = item_of(type_)
        item = getattr(item, "item", item)
        if isinstance(item, Kind) and item.parent is None:
            return "card"
        return self.spelt(getattr(item, "name", "thing"))

    def introduce(self, slot: int, noun: str, *, many: bool = False) -> str:
        """Name a local "that NOUN", and give any remark needed to tell it from an earlier one."""
        word = plural(noun) if many else noun
        plain = f"{'those' if many else 'that'} {word}"
        names = [plain, *(f"the {nth} {word}" for nth in ("second", "third", "fourth", "last"))]
        taken = {words.text: at for at, words in self.slots.items() if at != slot}
        first = f"the first {word}"
        if plain in taken:
            self.slots[taken[plain]] = evolve(self.slots[taken[plain]], text=first)
        names = names[1:] if plain in taken or first in taken else names
        name = next((one for one in names if one not in taken), names[-1])
        self.slots[slot] = Words(name, many, noun=noun)
        return "" if name == plain else f" ({name})"

    def letter(self) -> str:
        """A name for a number."""
        taken = {words.text for words in self.slots.values()}
        return next((one for one in "XYZWV" if one not in taken), "N")


@lru_cache(maxsize=1)
def _prose(program: Program) -> str:
    texts: list[object] = [text for verb in program.verbs for text in verb.reads.values()]
    texts += [field.reads for field in program.fields]
    texts += [one.expr for thing in program.definitions for one in thing.settings.values()]
    return "\n".join(one.template.source for one in texts if isinstance(one, ir.Text))


@lru_cache(maxsize=256)
def _is_capitalised(prose: str, words: str) -> bool:
    """Only the middle of a sentence tells."""
    forms = "|".join(re.escape(form) for form in (words, plural(words)))
    uses = re.findall(rf"(?<=[\w,] )(?:{forms})\b(?![}}.]\w|}})", prose, re.IGNORECASE)
    return 2 * sum(use.istitle() for use in uses) > len(uses)
