"""What is known while one thing's rules are put into words."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from attrs import Factory, define, evolve, frozen

from interpreter.describe.english import YOU, Words, plural
from interpreter.describe.summary import Summary
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Program, Verb
from interpreter.program.printed import Printed
from interpreter.program.types import Kind, Type, item_of

# Wording can nest and repeat, so a few lines of rules could otherwise make endless text.
BUDGET_FOR_ONE: Final = 300_000
BUDGET_FOR_ALL: Final = 10_000_000
_COST_OF_A_PHRASE: Final = 20


class TooLongError(Exception):
    pass


@frozen
class EntryPoints:
    """The wordings that every construct recurs to. The context carries them to their callers."""

    words: Callable[[Context, ir.Expr], Words]
    claim: Callable[[Context, ir.Expr, bool], str]
    ability: Callable[[Context, Ability], str]


@define
class Work:
    """Shared by all the contexts of one thing. `unworded` are the words met with no `reads`."""

    entry_points: EntryPoints
    program: Program
    thing: Definition
    summary: Summary
    budget: int
    unworded: dict[str, None] = Factory(dict)
    is_for_players: bool = True

    def spend(self, text: object = "") -> None:
        self.budget -= _COST_OF_A_PHRASE + len(str(text))
        if self.budget < 0:
            raise TooLongError


@define
class Context:
    """`slots` says what to call each local. `inside` are the words being worded."""

    work: Work
    slots: dict[int, Words]
    inside: tuple[Verb | Field, ...] = ()
    given: Words | None = None  # what a wording's own field stands for
    addressee: Words = YOU  # whom an order with no subject is for

    def words(self, expr: ir.Expr) -> Words:
        """An expression as a noun phrase."""
        return self.work.entry_points.words(self, expr)

    def claim(self, test: ir.Expr, holds: bool = True) -> str:
        """That a test holds, or that it does not."""
        return self.work.entry_points.claim(self, test, holds)

    def ability(self, one: Ability) -> str:
        return self.work.entry_points.ability(self, one)

    def folded(self, expr: ir.Expr) -> ir.Expr:
        """Less what is settled by constants, and by what is printed on the thing described."""
        work = self.work
        for _ in ir.walk(expr):
            work.spend()

        def local(slot: int) -> object:
            words = self.slots.get(slot)
            return words and (work.thing if words.is_this else words.value)

        return Printed(work.thing, work.summary.changing, local).folded(expr)

    def branch(self) -> Context:
        return evolve(self, slots=dict(self.slots))

    def naming(self, slot: int, words: Words) -> Context:
        return evolve(self, slots={**self.slots, slot: words})

    def within(self, word: Verb | Field, slots: dict[int, Words]) -> Context:
        return Context(self.work, {ir.YOU: YOU, **slots}, (*self.inside, word))

    def noun(self, type_: Type) -> str:
        item = item_of(type_)
        item = getattr(item, "item", item)
        if isinstance(item, Kind) and item.parent is None:
            return "card"
        return self.work.summary.noun(getattr(item, "name", "thing"))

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
