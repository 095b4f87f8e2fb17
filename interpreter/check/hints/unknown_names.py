"""Reporting a word or a field that means nothing, with what its author may have meant."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from interpreter.check.hints import examples
from interpreter.check.report import LONGEST_LISTING, listing
from interpreter.check.scope import CONSTANTS, Scope
from interpreter.program.model import Field
from interpreter.program.types import (
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    Enum,
    Kind,
    Type,
    ZoneOf,
    describe,
)
from interpreter.syntax import nodes
from interpreter.syntax.words import NUMERALS

_OUT_OF_PLACE = {
    "this": '"this" only means something inside a thing or a kind.',
    "it": '"it" only means something after "where", or in a modifier.',
    "origin": '"origin" only means something in a verb, a hook or an "on" part.',
    "result": '"result" only means something after a verb that gives one.',
}
_OTHER_SPELLINGS = {"true": "yes", "false": "no", "none": "nothing", "nobody": "nothing"}
_OTHER_SPELLINGS |= {"me": "you", "yourself": "you", "self": "this", "everyone": "players"}

_RIVALS = ("other", "opponent", "rival", "enemy", "foe", "others", "opponents", "rivals", "enemies")

ZERO_WORDS = ("free", "none", "nothing", "no", "nil")

_MOST_SEARCHED = 500
_MOST_COUNTED = 3_000


def report_unknown(scope: Scope, node: nodes.Name, wanted: Type | None) -> None:
    word, program, report = node.text, scope.program, scope.report
    message = f'"{word}" does not mean anything here'
    if isinstance(wanted, Enum):
        message = f'"{word}" is not {describe(wanted)}'
        hint = scope.needs_hint(program.members, word) or f"It can be: {listing(wanted.members)}"
        report.unknown(
            node.span, word, message, chain(wanted.members, _visible_names(scope, None)), hint
        )
        return
    hint = _where_it_applies(scope, word)
    if wanted is NUMBER and word in ("all", "everything", "half", "full", "fully"):
        hint = "Say which number that is. A player's is written you.FIELD, and half is / 2."
    match = None if hint else report.speller.nearest(word, _visible_names(scope, wanted))
    if not hint and word.endswith("s") and (group := _those_with(scope, word[:-1])):
        match, hint = None, group
    is_sure = match is not None and report.speller.typo(word, [match]) is not None
    if match and match in scope.kind_names() and thing_meant(scope, word, wanted):
        is_sure = False
    if not (hint or is_sure or word in report.unparsed_names) and (
        fix := _rewording(scope, word, wanted)
    ):
        report.fatal("unknown-name", node.span, message, label=f"write {fix}", fix=fix)
        return
    if not hint and word in _RIVALS:
        match, hint = None, _rivals_hint(scope, word)
    if not (hint or match):
        hint = f"To give it a meaning, write first: let {word} = ..."
        if isinstance(wanted, Kind):
            hint = f"To let a player pick it, write first: choose {word} from LIST"
    report.misspelt(node.span, word, message, match, hint)


def _rivals_hint(scope: Scope, word: str) -> str:
    """A game's own word for them comes first, as it may leave out those who are out."""
    groups = (one for one in _visible_names(scope, None) if one in _RIVALS and one.endswith("s"))
    rivals = next(groups, "players - you")
    hint = f"The other players are: {rivals}"
    if not word.endswith("s"):
        hint += f"\nTo let a player pick one, write first: choose {word} from {rivals}"
        hint += "\nThe player whose turn it is: active"
    return hint


def _those_with(scope: Scope, word: str) -> str:
    """How to name the players who have a word of an enum, which English does with a plural."""
    members = scope.program.members.named(word.lower())
    for field in scope.program.fields.visible(scope.author) if members else ():
        if field.kind is scope.player and field.type is members[0].enum:
            return f"For those players, write: players where it.{field.name} == {word.lower()}"
    return ""


def _visible_names(scope: Scope, wanted: Type | None) -> Iterator[str]:
    """Every word that means something here."""
    program, author = scope.program, scope.author
    own = scope.this_kind.lineage if scope.this_kind else frozenset()
    yield from chain(scope.variables, CONSTANTS)
    for field in program.fields.visible(author):
        if field.kind in own or field.kind.name == "game":
            yield field.name
    if wanted in (None, UNKNOWN, TRUTH):
        yield from program.members.names(author)
    yield from scope.kind_names()
    yield from (verb.name for verb in program.verbs.visible(author) if verb.result)


def _where_it_applies(scope: Scope, word: str) -> str:
    """Where a word does mean something, though not here."""
    program = scope.program
    if fields := program.fields.nearest(word, scope.author):
        kind = fields[0].kind
        example = "you" if kind is scope.player else "THING"
        model = examples.modifier_of(scope, scope.this_kind, word) if scope.this_kind else ""
        return f"It is a field of {describe(kind)}. Say whose: {example}.{word}{model}"
    return (
        _OUT_OF_PLACE.get(word, "")
        or scope.needs_hint(program.fields, word)
        or scope.needs_hint(program.types, word)
    )


def _rewording(scope: Scope, word: str, wanted: Type | None) -> str | None:
    if re.fullmatch(r"D[0-9]+", word):
        return word.lower()
    if wanted is NUMBER and word.lower() in ZERO_WORDS:
        return "0"
    if word.lower() in _OTHER_SPELLINGS:
        return _OTHER_SPELLINGS[word.lower()]
    if word.lower() in NUMERALS:
        return str(NUMERALS.index(word.lower()))
    if wanted is TEXT or scope.definitions_named(word):
        return f'"{word}"'
    return thing_meant(scope, word, wanted) if word[0].isupper() else None


def thing_meant(scope: Scope, word: str, wanted: Type | None) -> str | None:
    """The quoted name of the one thing of the wanted kind that has this word in its name."""
    found = [
        thing.name
        for thing in islice(scope.program.definitions.visible(scope.author), _MOST_SEARCHED)
        if wanted in thing.kind.lineage and word.casefold() in thing.name.casefold().split()
    ]
    return f'"{found[0]}"' if len(found) == 1 else None


def report_missing_field(scope: Scope, kind: Kind, node: nodes.Name, *, narrower: bool) -> None:
    """`narrower`: the fields of kinds below this one would have done too."""
    fields = list(scope.program.fields.visible(scope.author))
    own = [field for field in fields if field.kind in kind.lineage]
    listed = [field for field in own if field.kind.parent or field.name == "text"]
    if len(listed) > LONGEST_LISTING:
        # The list will be cut short, so the fields that rules use most come first.
        uses = Counter(id(symbol) for _, symbol in scope.program.references[:_MOST_COUNTED])
        listed.sort(key=lambda field: -uses[id(field)])
    hint = f"Its fields are: {listing(field.name for field in listed)}"
    known = [
        field.name
        for field in fields
        if field.kind in kind.lineage
        or kind.is_unresolved
        or (narrower and kind in field.kind.lineage)
    ]
    if others := [field for field in fields if field.name == node.text]:
        hint, known = f"That is a field of {describe(others[0].kind)}.", []
        hint += examples.modifier_of(scope, kind, node.text)
        if others[0].is_global:
            hint = f"That belongs to the whole game, and is written alone: {node.text}"
    elif holders := [field.name for field in own if _holds(field, node.text)]:
        hint = f"Its {node.text} is kept in: {listing(holders)}"
    elif node.text in ("copies", "count", "quantity") and not narrower:
        hint, known = f'Copies go after the name: {kind.name} "Name" x2:', []
    elif not scope.report.speller.nearest(node.text, (field.name for field in own)):
        hint += f"\nTo add one, write at the left edge:\n  each {kind.name}:"
        hint += f"\n    {node.text}: number = 0"
    hint = scope.needs_hint(scope.program.fields, node.text) or hint
    message = f'{describe(kind)} has no "{node.text}"'
    if kind.is_unresolved:
        message, hint = f'no kind of thing has a "{node.text}"', ""
    scope.report.unknown(node.span, node.text, message, known, hint)


def _holds(field: Field, kind_name: str) -> bool:
    zone = field.type
    return isinstance(zone, ZoneOf) and isinstance(zone.item, Kind) and zone.item.name == kind_name
