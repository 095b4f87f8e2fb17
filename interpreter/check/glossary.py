"""A game's words as an author looks them up: how each is written, what it means, who uses it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from interpreter.check.model import Definition, Field, Program, Verb
from interpreter.check.names import Symbol
from interpreter.check.pack import PRELUDE
from interpreter.check.report import usage
from interpreter.check.types import Enum, Kind, spell
from interpreter.syntax.source import Source, Span

Sort = Literal["kind", "enum", "zone", "field", "value", "verb"]


@frozen
class Example:
    thing: str
    line: str
    place: str


@frozen
class Word:
    """`pack` is the game, pack or prelude that declares it; `examples` come shortest first."""

    name: str
    sort: Sort
    written: str
    meaning: str
    pack: str
    place: str
    examples: tuple[Example, ...]

    @property
    def is_builtin(self) -> bool:
        return self.pack == PRELUDE


def glossary(program: Program) -> list[Word]:
    """Every kind, enum, zone, field, value and verb, in the order declared."""
    uses = _uses_by_things(program)
    return [
        Word(
            symbol.name,
            sort,
            written,
            symbol.span.source.comment_above(symbol.span.line),
            symbol.author.pack.name,
            symbol.span.place,
            tuple(sorted(uses[id(symbol)].values(), key=lambda example: len(example.line))),
        )
        for symbol, sort, written in _declared(program)
    ]


def _declared(program: Program) -> Iterator[tuple[Kind | Enum | Field | Verb, Sort, str]]:
    for type_ in program.types:
        if isinstance(type_, Enum):
            yield type_, "enum", f"{type_.name}: {', '.join(type_.members)}"
        elif type_.parent and type_.parent.parent:
            yield type_, "kind", f"{type_.name} is {type_.parent.name}"
        else:
            yield type_, "kind", type_.name
    for field in program.fields:
        holder = "" if field.is_global else f"{field.kind.name.upper()}."
        phrase = f"({usage(field)})" if field.parameters else field.name
        sort: Sort = "zone" if field.is_zone else "value" if field.derived else "field"
        yield field, sort, f"{holder}{phrase}: {spell(field.type)}"
    for verb in program.verbs:
        yield verb, "verb", usage(verb) + (f" gives {spell(verb.result)}" if verb.result else "")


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
