"""A game's words as an author looks them up: how each is written, what it means, who uses it."""

from collections import defaultdict
from itertools import chain
from typing import Literal

from attrs import frozen

from interpreter.check.report import usage
from interpreter.program.model import Definition, Field, Program, Verb
from interpreter.program.names import Symbol
from interpreter.program.pack import PRELUDE
from interpreter.program.types import Enum, Kind, spell
from interpreter.syntax.source import Source, Span

Sort = Literal["kind", "enum", "zone", "field", "value", "verb"]


@frozen
class Example:
    thing: str
    line: str
    place: str


@frozen
class Word:
    """`pack` is the game, pack or prelude that declares it; `examples` come shortest first.

    `holder` is the kind that has a field, and `lineage` a kind with all those that it is.
    """

    name: str
    sort: Sort
    written: str
    meaning: str
    pack: str
    place: str
    examples: tuple[Example, ...]
    holder: str
    lineage: tuple[str, ...]

    @property
    def is_builtin(self) -> bool:
        return self.pack == PRELUDE


def glossary(program: Program) -> list[Word]:
    """Every kind, enum, zone, field, value and verb, in the order declared."""
    uses = _uses_by_things(program)
    return [
        Word(
            symbol.name,
            *spelling(symbol),
            symbol.span.source.comment_above(symbol.span.line),
            symbol.author.pack.name,
            symbol.span.place,
            tuple(sorted(uses[id(symbol)].values(), key=lambda example: len(example.line))),
            symbol.kind.name if isinstance(symbol, Field) and not symbol.is_global else "",
            tuple(one.name for one in symbol.chain()) if isinstance(symbol, Kind) else (),
        )
        for symbol in chain[Kind | Enum | Field | Verb](
            program.types, program.fields, program.verbs
        )
    ]


def spelling(symbol: Kind | Enum | Field | Verb) -> tuple[Sort, str]:
    """What sort of word it is, and how it is written."""
    if isinstance(symbol, Enum):
        return "enum", f"{symbol.name}: {', '.join(symbol.members)}"
    if isinstance(symbol, Kind):
        parents = " and ".join(one.name for one in symbol.parents if one.parent)
        return "kind", symbol.name + (f" is {parents}" if parents else "")
    if isinstance(symbol, Verb):
        return "verb", usage(symbol) + (f" gives {spell(symbol.result)}" if symbol.result else "")
    holder = "" if symbol.is_global else f"{symbol.kind.name.upper()}."
    phrase = f"({usage(symbol)})" if symbol.parameters else symbol.name
    sort: Sort = "zone" if symbol.is_zone else "value" if symbol.derived else "field"
    return sort, f"{holder}{phrase}: {spell(symbol.type)}"


def _uses_by_things(program: Program) -> dict[int, dict[Definition, Example]]:
    """For each symbol, by its id, the first line on which each thing uses it."""
    owners = _owners_of_lines(program)
    uses: dict[int, dict[Definition, Example]] = defaultdict(dict)
    references: list[tuple[Span, Symbol]] = [(one.span, one.kind) for one in program.definitions]
    for span, symbol in (*references, *program.references):
        if (thing := owners.get((span.source, span.line))) and thing.copies:
            example = Example(thing.name, span.line_text.strip(), span.place)
            uses[id(symbol)].setdefault(thing, example)
    return uses


def _owners_of_lines(program: Program) -> dict[tuple[Source, int], Definition]:
    """A thing's lines run from its name to the next line that starts at the margin."""
    owners = {}
    for thing in program.definitions:
        source, line = thing.span.source, thing.span.line
        owners[source, line] = thing
        while line < len(source.lines) and source.lines[line][:1] in " \t#":
            line += 1
            owners[source, line] = thing
    return owners
