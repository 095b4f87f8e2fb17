"""Noun phrases as expressions, through the `reads` of a game's fields."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from interpreter.program.model import Field, Program
from interpreter.program.types import NUMBER, Kind, ListOf, ZoneOf
from interpreter.syntax.words import quoted
from repl.importing.matching.normal_form import FILTER, THIS, NormalForm

_DEPTH: Final = 2
_MOST_PHRASES: Final = 5_000


class Noun(NamedTuple):
    """A thing, or a list of things of that `kind`. `field` is the last one in the expression."""

    expr: str
    kind: Kind
    field: str = ""


class Nouns:
    """What a card of one kind can speak of. A list goes by its singular: "card in your hand"."""

    def __init__(self, program: Program, normal: NormalForm, kind: Kind, in_play: bool) -> None:
        self._lists: dict[str, Noun] = {}
        self._program, self._normal, self._kind = program, normal, kind
        self._kinds = {
            one.name.replace("_", " "): one for one in program.kinds if one.author.is_core
        }
        player, game = program.builtin_kind("player"), program.builtin_kind("game")
        owners = [(THIS, Noun("this", kind)), ("you", Noun("you", player)), ("", Noun("", game))]
        self.things = {"you": owners[1][1], "yourself": owners[1][1]}
        self.things |= {THIS: owners[0][1]} if in_play else {}
        for _ in range(_DEPTH):
            owners = [found for owner in owners for found in self._learn(*owner, in_play=in_play)]
        for thing in program.definitions:
            if thing.author.is_core and thing is not program.game:
                self.things.setdefault(normal(thing.name), Noun(quoted(thing.name), thing.kind))

    def _learn(self, words: str, owner: Noun, in_play: bool) -> Iterator[tuple[str, Noun]]:
        for field in self._program.fields_of(owner.kind):
            reads = field.reads.template.source if field.reads else ""
            is_usable = reads and field.author.is_core and not field.parameters
            # A card that is not in play is nowhere, and nothing is on it.
            is_absent = owner.expr == "this" and "{this}" in reads and not in_play
            if not is_usable or is_absent or len(self._lists) + len(self.things) > _MOST_PHRASES:
                continue
            said = reads.replace("{this}'s", "your" if words == "you" else f"{words}'s")
            said = said.replace("{this}", words)
            expr = field.name if owner.expr in ("", "this") else f"{owner.expr}.{field.name}"
            match field.type:
                case Kind() as kind if self._normal(said) not in self.things:
                    self.things[self._normal(said)] = noun = Noun(expr, kind, field.name)
                    yield said, noun
                case ListOf(item=Kind() as kind) | ZoneOf(item=Kind() as kind):
                    self._lists.setdefault(self._singular(said, kind), Noun(expr, kind, field.name))
                    if kind.name == "player":
                        self.things.setdefault(self._normal(said), Noun(expr, kind, field.name))

    def _singular(self, said: str, kind: Kind) -> str:
        words = self._normal(said)
        if re.search(r"\beach ", words):
            return words.replace("each ", "", 1)
        return f"{kind.name.replace('_', ' ')} in {words}"

    def items(self, phrase: str, lead: str = "") -> Noun | None:
        """`lead` are the words before it, after which a game may leave the place unsaid."""
        test = ""
        if found := re.search(f" {FILTER}$", phrase):
            name, bound, way = found.groups()
            phrase, test = (
                phrase[: found.start()],
                f"it.{name} {'<=' if way == 'less' else '>='} {bound}",
            )
        noun = self._plain_items(phrase) or self._unplaced(phrase, lead)
        if noun is None or not test:
            return noun
        return noun._replace(
            expr=f"{noun.expr} {'and' if ' where ' in noun.expr else 'where'} {test}"
        )

    def _plain_items(self, phrase: str) -> Noun | None:
        if noun := self._lists.get(phrase):
            return noun
        if phrase.startswith("other ") and (noun := self._lists.get(phrase[len("other ") :])):
            is_peer = noun.kind in self._kind.lineage and THIS in self.things
            return noun._replace(expr=f"({noun.expr} - this)") if is_peer else None
        name, _, place = phrase.partition(" in ")
        kind = self._kinds.get(name.removesuffix(" card"))
        for wider in kind.chain()[1:-1] if kind else ():
            if kind and (noun := self._lists.get(f"{wider.name} in {place}")):
                return Noun(f"{noun.expr} where it is {kind.name}", kind, noun.field)
        return None

    def _unplaced(self, phrase: str, lead: str) -> Noun | None:
        bare = phrase.removeprefix("other ")
        for known in self._lists if bare in self._kinds else ():
            placed = phrase.removesuffix(bare) + known
            if known.startswith(f"{bare} ") and self._normal(lead + placed) == lead + phrase:
                return self._plain_items(placed)
        return None

    def number_field(self, kind: Kind, words: str) -> Field | None:
        """The number that "its WORDS" means, on a thing of this kind."""
        for field in self._program.fields_of(kind):
            reads = field.reads.template.source if field.reads else ""
            if field.type is NUMBER and reads.lower() == f"{{this}}'s {words}":
                return field
        return None
