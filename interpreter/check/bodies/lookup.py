"""What a bare word, or a word after a dot, refers to."""

from itertools import chain

from interpreter.check import hiding
from interpreter.check.bodies import expressions, phrases
from interpreter.check.completion import BLANK
from interpreter.check.hints.unknown_names import report_missing_field, report_unknown
from interpreter.check.report import usage
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.model import Field, Verb
from interpreter.program.names import Symbol
from interpreter.program.types import (
    KIND,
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
from interpreter.syntax.source import Span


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
        return _read(scope, span, field, scope.local("this", span))
    if hint is UNKNOWN and len(scope.program.members.named(word)) > 1:
        return unknown(span)
    if member_ := scope.find(scope.program.members, node):
        return ir.Const(span, member_.enum, word)
    if scope.in_unknown_event and _belongs_to_some_event(scope, word):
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
    report_unknown(scope, node, wanted)
    return unknown(span)


def _read(scope: Scope, span: Span, field: Field, subject: ir.Expr) -> ir.Read:
    """A lasting effect remembers where a card was, and what it was on."""
    read = ir.Read(span, field.type, field, subject)
    names_a_thing = isinstance(field.type, Kind) and not scope.is_player(subject.type)
    if scope.captured and scope.last_known and names_a_thing:
        return scope.last_known.backing(read)
    return read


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
    if field is None and kind.is_unresolved:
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
        scope.program.fields, node, lambda one: type_ in one.kind.lineage or one.kind.is_unresolved
    )
    if field is None:
        report_missing_field(scope, type_, node, narrower=True)
    elif field.is_global:
        message = f'"{field.name}" belongs to the whole game, so it is written without a dot'
        scope.fatal("wrong-type", node.span, message, f"It is written: {usage(field)}")
        return None
    return field


def subject(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """What stands before a dot."""
    return expressions.infer(scope, node, scope.thing if isinstance(node, nodes.String) else None)


def member(scope: Scope, node: nodes.Member) -> ir.Expr:
    owner = expressions.single(scope, subject(scope, node.subject))
    field = field_of(scope, item_of(owner.type) or UNKNOWN, node.name)
    if field is None:
        return unknown(node.span)
    if not isinstance(owner.type, ListOf):
        return _read(scope, node.span, field, owner)
    slot = scope.reserve()
    item = ir.Local(node.span, owner.type.item, slot)
    each = expressions.contents(scope, ir.Read(node.span, field.type, field, item))
    return ir.Gather(node.span, ListOf(item_of(each.type) or UNKNOWN), slot, owner, each)
