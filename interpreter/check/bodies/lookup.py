"""What a bare word, or a word after a dot, refers to."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from interpreter.check import hiding
from interpreter.check.blank import BLANK
from interpreter.check.bodies import expressions, phrases
from interpreter.check.hints import precedents
from interpreter.check.report import LONGEST_LISTING, listing, usage
from interpreter.check.scope import CONSTANTS, Scope, unknown
from interpreter.program import ir
from interpreter.program.model import Field, Verb
from interpreter.program.names import Symbol
from interpreter.program.types import (
    KIND,
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    Enum,
    Kind,
    ListOf,
    Type,
    ZoneOf,
    describe,
    item_of,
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

NOUGHTS = ("free", "none", "nothing", "no", "nil")

_MOST_SEARCHED = 500
_MOST_COUNTED = 3_000


def name(scope: Scope, node: nodes.Name, hint: Type | None) -> ir.Expr:
    """In order: a constant, a local, a field of `this`, a game field, an enum member, a kind.

    An author's own word comes before any that they build on.
    """
    word, span, wanted = node.text, node.span, item_of(hint)
    if word == BLANK:
        return _fill_blank(scope, node, hint)
    if word in ("yes", "no"):
        return ir.Const(span, TRUTH, word == "yes")
    if word == "nothing":
        can_be_empty = isinstance(hint, Kind | Enum | ListOf | ZoneOf) or hint in (KIND, UNKNOWN)
        return ir.Empty(span, hint if hint and can_be_empty else scope.thing)
    variable = scope.variables.get(word)
    own = None if variable else hiding.own_reading(scope, word, hint)
    if isinstance(own, Verb):
        return phrases.bracketed(scope, nodes.Phrase(span, node, ()))
    if not (own or (variable and item_of(variable.type) == wanted)):
        constant = _constant_of_type(scope, node, wanted)
        if constant:
            return constant
    if variable:
        scope.refer(span, variable)
        return scope.local(word, span)
    field = bare_field(scope, node, own)
    if field and field.parameters:
        return phrases.bracketed(scope, nodes.Phrase(span, node, ()))
    if field:
        if field.kind.name == "game":
            return ir.Read(span, field.type, field, None, scope.local("you", span))
        return ir.Read(span, field.type, field, scope.local("this", span))
    if hint is UNKNOWN and len(scope.program.members.named(word)) > 1:
        return unknown(span)
    if member_ := scope.find(scope.program.members, node):
        return ir.Const(span, member_.enum, word)
    if scope.is_adrift and _belongs_to_some_event(scope, word):
        scope.report.count_mistake(span)
        return unknown(span)
    if kind := scope.find_kind(node):
        return ir.Const(span, KIND, kind)
    if scope.program.verbs.nearest(word, scope.author):
        return (
            unknown(span)
            if hint is UNKNOWN
            else phrases.bracketed(scope, nodes.Phrase(span, node, ()))
        )
    _report_unknown(scope, node, wanted)
    return unknown(span)


def _fill_blank(scope: Scope, node: nodes.Name, hint: Type | None) -> ir.Expr:
    blank, program, wanted = scope.report.blank, scope.program, item_of(hint)
    blank.wanted, blank.is_expression = hint, True
    blank.accept(scope.variables.values())
    bare_field(scope, node)
    _constant_of_type(scope, node, wanted)
    blank.accept(verb for verb in program.verbs.visible(scope.author) if verb.result)
    if wanted in (None, UNKNOWN):
        scope.find(program.members, node)
    if isinstance(wanted, Kind):
        scope.definitions_named(BLANK)
    return unknown(node.span)


def _constant_of_type(scope: Scope, node: nodes.Name, wanted: Type | None) -> ir.Expr | None:
    if isinstance(wanted, Enum):
        if scope.find(scope.program.members, node, lambda member: member.enum is wanted):
            return ir.Const(node.span, wanted, node.text)
    elif wanted == KIND and (kind := scope.find_kind(node)):
        return ir.Const(node.span, KIND, kind)
    return None


def own_field(scope: Scope, kind: Kind, node: nodes.Name) -> Field | None:
    """A field that the kind declares or inherits."""
    fields = scope.program.fields
    field = scope.find(fields, node, lambda field: field.kind in kind.lineage)
    if field is None and kind.is_stray:
        return next((one for one in fields.named(node.text) if not one.is_global), None)
    return field


def bare_field(scope: Scope, node: nodes.Name, hider: Field | None = None) -> Field | None:
    """`hider` is the field that is meant, if it hides another meaning."""
    if hider:
        scope.refer(node.span, hider)
        return hider
    if not scope.program.fields.named(node.text) and node.text != BLANK:
        return None
    kind = scope.this_kind
    own = own_field(scope, kind, node) if kind else None
    # Not those that the game has by being a thing: outside a thing, "owner" is nobody's.
    return own or scope.find(scope.program.fields, node, lambda field: field.kind.name == "game")


def _belongs_to_some_event(scope: Scope, word: str) -> bool:
    verbs = scope.program.verbs
    return word in ("origin", "result") or any(
        word == one.name for verb in verbs for one in chain[Symbol](verb.parameters, verb.notes)
    )


def _report_unknown(scope: Scope, node: nodes.Name, wanted: Type | None) -> None:
    word, program, report = node.text, scope.program, scope.report
    message = f'"{word}" does not mean anything here'
    if isinstance(wanted, Enum):
        message = f'"{word}" is not {describe(wanted)}'
        hint = scope.needs_hint(program.members, word) or f"It can be: {listing(wanted.members)}"
        report.unknown(
            node.span, word, message, chain(wanted.members, _in_reach(scope, None)), hint
        )
        return
    hint = _whereabouts(scope, word)
    if wanted is NUMBER and word in ("all", "everything", "half", "full", "fully"):
        hint = "Say which number that is. A player's is written you.FIELD, and half is / 2."
    match = None if hint else report.speller.nearest(word, _in_reach(scope, wanted))
    if not hint and word.endswith("s") and (group := _those_with(scope, word[:-1])):
        match, hint = None, group
    is_sure = match is not None and report.speller.slip(word, [match]) is not None
    if match and match in scope.kind_names() and thing_meant(scope, word, wanted):
        is_sure = False
    if not (hint or is_sure or word in report.broken) and (fix := _rewording(scope, word, wanted)):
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
    groups = (one for one in _in_reach(scope, None) if one in _RIVALS and one.endswith("s"))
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


def _in_reach(scope: Scope, wanted: Type | None) -> Iterator[str]:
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


def _whereabouts(scope: Scope, word: str) -> str:
    """Where a word does mean something, though not here."""
    program = scope.program
    if fields := program.fields.nearest(word, scope.author):
        kind = fields[0].kind
        example = "you" if kind is scope.player else "THING"
        model = precedents.modifier_of(scope, scope.this_kind, word) if scope.this_kind else ""
        return f"It is a field of {describe(kind)}. Say whose: {example}.{word}{model}"
    return (
        _OUT_OF_PLACE.get(word, "")
        or scope.needs_hint(program.fields, word)
        or scope.needs_hint(program.types, word)
    )


def _rewording(scope: Scope, word: str, wanted: Type | None) -> str | None:
    if re.fullmatch(r"D[0-9]+", word):
        return word.lower()
    if wanted is NUMBER and word.lower() in NOUGHTS:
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


def field_of(scope: Scope, type_: Type, node: nodes.Name) -> Field | None:
    """The kind's own or inherited field, or else that of a narrower kind."""
    if type_ == UNKNOWN:
        return None
    if not isinstance(type_, Kind):
        message = f'{describe(type_)} has no "{node.text}"'
        scope.fatal("wrong-type", node.span, message, "Only things have fields.")
        return None
    if narrower := hiding.narrower_field(scope, type_, node.text):
        scope.refer(node.span, narrower)
        return narrower
    field = own_field(scope, type_, node) or scope.find(
        scope.program.fields, node, lambda one: type_ in one.kind.lineage or one.kind.is_stray
    )
    if field is None:
        report_missing_field(scope, type_, node, narrower=True)
    elif field.is_global:
        message = f'"{field.name}" belongs to the whole game, so it is written without a dot'
        scope.fatal("wrong-type", node.span, message, f"It is written: {usage(field)}")
        return None
    return field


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
        if field.kind in kind.lineage or kind.is_stray or (narrower and kind in field.kind.lineage)
    ]
    if others := [field for field in fields if field.name == node.text]:
        hint, known = f"That is a field of {describe(others[0].kind)}.", []
        hint += precedents.modifier_of(scope, kind, node.text)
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
    if kind.is_stray:
        message, hint = f'no kind of thing has a "{node.text}"', ""
    scope.report.unknown(node.span, node.text, message, known, hint)


def _holds(field: Field, kind_name: str) -> bool:
    zone = field.type
    return isinstance(zone, ZoneOf) and isinstance(zone.item, Kind) and zone.item.name == kind_name


def subject(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """What stands before a dot."""
    return expressions.infer(scope, node, scope.thing if isinstance(node, nodes.String) else None)


def member(scope: Scope, node: nodes.Member) -> ir.Expr:
    owner = expressions.single(scope, subject(scope, node.subject))
    field = field_of(scope, item_of(owner.type) or UNKNOWN, node.name)
    if field is None:
        return unknown(node.span)
    if not isinstance(owner.type, ListOf):
        return ir.Read(node.span, field.type, field, owner)
    slot = scope.reserve()
    item = ir.Local(node.span, owner.type.item, slot)
    each = expressions.contents(scope, ir.Read(node.span, field.type, field, item))
    return ir.Gather(node.span, ListOf(item_of(each.type) or UNKNOWN), slot, owner, each)
