"""What a bare word, or a word after a dot, refers to."""

from interpreter.check import expressions, ir, phrases
from interpreter.check.model import Field
from interpreter.check.report import usage
from interpreter.check.scope import CONSTANTS, Scope, unknown
from interpreter.check.types import (
    KIND,
    TEXT,
    TRUTH,
    UNKNOWN,
    Enum,
    Kind,
    ListOf,
    Type,
    describe,
    item_of,
)
from interpreter.syntax import nodes

_OUT_OF_PLACE = {
    "this": '"this" only means something inside a thing or a kind.',
    "it": '"it" only means something after "where", or in a modifier.',
    "origin": '"origin" only means something in a verb, a hook or an "on" part.',
    "result": '"result" only means something after a verb that gives one.',
}
_OTHER_SPELLINGS = {"true": "yes", "false": "no", "none": "nothing", "nobody": "nothing"}
_OTHER_SPELLINGS |= {"me": "you", "yourself": "you", "self": "this", "everyone": "players"}


def name(scope: Scope, node: nodes.Name, hint: Type | None) -> ir.Expr:
    """In order: a constant, a local, a field of `this`, a game field, an enum member, a kind."""
    word, span, wanted = node.text, node.span, item_of(hint)
    if word in ("yes", "no"):
        return ir.Const(span, TRUTH, word == "yes")
    if word == "nothing":
        can_be_empty = isinstance(hint, Kind | Enum | ListOf) or hint == KIND
        return ir.Empty(span, hint if hint and can_be_empty else scope.thing)
    variable = scope.variables.get(word)
    if not (variable and item_of(variable.type) == wanted):
        constant = _constant_of_type(scope, node, wanted)
        if constant:
            return constant
    if variable:
        scope.refer(span, variable)
        return scope.local(word, span)
    field = bare_field(scope, node)
    if field and field.parameters:
        return phrases.bracketed(scope, nodes.Phrase(span, node, ()))
    if field:
        if field.kind.name == "game":
            return ir.Read(span, field.type, field, None, scope.local("you", span))
        return ir.Read(span, field.type, field, scope.local("this", span))
    if member_ := scope.find(scope.program.members, node):
        return ir.Const(span, member_.enum, word)
    if kind := scope.find_kind(node):
        return ir.Const(span, KIND, kind)
    if scope.program.verbs.nearest(word, scope.author):
        return phrases.bracketed(scope, nodes.Phrase(span, node, ()))
    _report_unknown(scope, node, wanted)
    return unknown(span)


def _constant_of_type(scope: Scope, node: nodes.Name, wanted: Type | None) -> ir.Expr | None:
    if isinstance(wanted, Enum):
        if scope.find(scope.program.members, node, lambda member: member.enum is wanted):
            return ir.Const(node.span, wanted, node.text)
    elif wanted == KIND and (kind := scope.find_kind(node)):
        return ir.Const(node.span, KIND, kind)
    return None


def bare_field(scope: Scope, node: nodes.Name) -> Field | None:
    own = scope.this_kind.lineage if scope.this_kind else frozenset()
    game = scope.program.builtin_kind("game")
    fields = scope.program.fields
    return scope.find(fields, node, lambda field: field.kind in own) or scope.find(
        fields, node, lambda field: field.kind is game
    )


def _report_unknown(scope: Scope, node: nodes.Name, wanted: Type | None) -> None:
    word, program = node.text, scope.program
    message = f'"{word}" does not mean anything here'
    if isinstance(wanted, Enum):
        message = f'"{word}" is not {describe(wanted)}'
        hint = f"It can be: {', '.join(wanted.members)}"
        scope.report.unknown(node.span, word, message, [*wanted.members, *scope.variables], hint)
        return
    quoted = f'"{word}"'
    fix = _OTHER_SPELLINGS.get(word.lower())
    if fix is None and (wanted == TEXT or scope.definitions_named(word)):
        fix = quoted
    if fix and word not in scope.report.broken:
        scope.report.error("unknown-name", node.span, message, label=f"write {fix}", fix=fix)
        return
    own = scope.this_kind.lineage if scope.this_kind else frozenset()
    fields = program.fields.visible(scope.author)
    known = [field.name for field in fields if field.kind in own or field.kind.name == "game"]
    known += [*scope.variables, *CONSTANTS]
    known += [symbol.name for symbol in program.members.visible(scope.author)]
    known += [symbol.name for symbol in program.types.visible(scope.author)]
    hint = _OUT_OF_PLACE.get(word, "")
    if owners := [field.kind for field in fields if field.name == word]:
        example = "you" if owners[0] is scope.player else "THING"
        hint = f"It is a field of {describe(owners[0])}. Say whose: {example}.{word}"
    if hint:
        known = []
    elif isinstance(wanted, Kind) and not scope.report.suggest(word, known):
        hint = f"To let a player pick it, write first: choose {word} from LIST"
    scope.report.unknown(node.span, word, message, known, hint)


def field_of(scope: Scope, type_: Type, node: nodes.Name) -> Field | None:
    """The kind's own or inherited field, or else that of a narrower kind."""
    if type_ == UNKNOWN:
        return None
    if not isinstance(type_, Kind):
        message = f'{describe(type_)} has no "{node.text}"'
        scope.mistake("wrong-type", node.span, message, "Only things have fields.")
        return None
    fields = scope.program.fields
    field = scope.find(fields, node, lambda field: field.kind in type_.lineage) or scope.find(
        fields, node, lambda field: type_ in field.kind.lineage
    )
    if field is None:
        report_missing_field(scope, type_, node)
    elif field.is_global and field.derived:
        message = f'"{field.name}" belongs to the whole game, so it is written without a dot'
        scope.mistake("wrong-type", node.span, message, f"It is written: {usage(field)}")
        return None
    return field


def report_missing_field(scope: Scope, kind: Kind, node: nodes.Name) -> None:
    fields = scope.program.fields.visible(scope.author)
    own = [field for field in fields if field.kind in kind.lineage]
    hint = f"Its fields are: {', '.join(f.name for f in own if f.kind.parent or f.name == 'text')}"
    if owners := [field.kind for field in fields if field.name == node.text]:
        hint = f"That is a field of {describe(owners[0])}."
    message = f'{describe(kind)} has no "{node.text}"'
    known = [f.name for f in fields if f.kind in kind.lineage or kind in f.kind.lineage]
    scope.report.unknown(node.span, node.text, message, set(known) - {node.text}, hint)


def subject(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """What stands before a dot."""
    return expressions.value(scope, node, scope.thing if isinstance(node, nodes.String) else None)


def member(scope: Scope, node: nodes.Member) -> ir.Expr:
    owner = subject(scope, node.subject)
    field = field_of(scope, item_of(owner.type) or UNKNOWN, node.name)
    if field is None:
        return unknown(node.span)
    if not isinstance(owner.type, ListOf):
        return ir.Read(node.span, field.type, field, owner)
    slot = scope.reserve()
    item = ir.Local(node.span, owner.type.item, slot)
    each = expressions.contents(ir.Read(node.span, field.type, field, item))
    return ir.Gather(node.span, ListOf(item_of(each.type) or UNKNOWN), slot, owner, each)
