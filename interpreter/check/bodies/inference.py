"""Working out the type of each sort of expression."""

from typing import assert_never

from interpreter.check import hiding
from interpreter.check.bodies import functions, lookup, operators, patterns, phrases
from interpreter.check.bodies.expressions import (
    condition,
    convert,
    expect,
    infer,
    items,
    text,
    value,
)
from interpreter.check.completion import BLANK
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.types import (
    NUMBER,
    TRUTH,
    UNKNOWN,
    Kind,
    ListOf,
    Type,
    ZoneOf,
    describe,
    item_of,
    join,
)
from interpreter.syntax import nodes


def expression(scope: Scope, node: nodes.Expr, hint: Type | None) -> ir.Expr:
    match node:
        case nodes.Name():
            return lookup.name(scope, node, hint)
        case nodes.Number():
            return ir.Const(node.span, NUMBER, node.value)
        case nodes.String():
            return _string(scope, node, hint)
        case nodes.Member():
            return lookup.member(scope, node)
        case nodes.Binary():
            return operators.binary(scope, node, hint)
        case nodes.Unary():
            return operators.unary(scope, node)
        case nodes.ListOf():
            return _list(scope, node, hint)
        case nodes.Where():
            return _where(scope, node)
        case nodes.Conditional():
            return _conditional(scope, node, hint)
        case nodes.Call():
            return functions.call(scope, node)
        case nodes.Phrase():
            return phrases.bracketed(scope, node)
        case nodes.Die():
            return phrases.die(scope, node)
        case nodes.Can():
            return phrases.can(scope, node)
        case nodes.Happened():
            return patterns.happened(scope, node)
        case nodes.Binder():
            message = '"any" only belongs in the pattern of a hook'
            advice = "To let a player pick, write first: choose x from LIST"
            return scope.fatal("misplaced-any", node.span, message, advice)
        case _:
            assert_never(node)


def _string(scope: Scope, node: nodes.String, hint: Type | None) -> ir.Expr:
    wanted = item_of(hint)
    if node.text == BLANK:
        scope.report.blank.wanted = hint
    if not (_is_plain(node) and (isinstance(wanted, Kind) or _is_name(scope, node, wanted))):
        return text(scope, node)
    definition = scope.need_definition(node)
    return ir.Named(node.span, definition.kind, definition) if definition else unknown(node.span)


def _is_plain(node: nodes.String) -> bool:
    return all(isinstance(part, str) for part in node.parts)


def _is_name(scope: Scope, node: nodes.String, wanted: Type | None) -> bool:
    """Where either would do, what is a thing's name, or one typo from it, is not text."""
    if wanted not in (None, TRUTH, UNKNOWN):
        return False
    if scope.definitions_named(node.text) or node.text in scope.report.unparsed_names:
        return True
    names = scope.program.definitions.names(scope.author)
    return wanted is None and scope.report.speller.typo(node.text, names) is not None


def _list(scope: Scope, node: nodes.ListOf, hint: Type | None) -> ir.Expr:
    wanted = item_of(hint) if hint != TRUTH and not isinstance(hint, ZoneOf) else None
    if not node.items:
        return ir.Empty(node.span, ListOf(wanted or scope.thing))
    # One name among quotes may be chance; most of them cannot be.
    if wanted is None and 2 * sum(_is_named(scope, one) for one in node.items) >= len(node.items):
        wanted = scope.thing
    found: list[ir.Expr] = []
    shared: Type | None = None
    for item_node in node.items:
        item = infer(scope, item_node, wanted or shared or hiding.constant_hint(scope, item_node))
        if isinstance(item.type, ListOf):
            message = "a list cannot hold another list"
            item = scope.fatal("wrong-type", item.span, message, "Join lists with +")
        is_thing = isinstance(wanted, Kind) and isinstance(item.type, Kind)
        if wanted and is_thing and not operators.could_equal(scope, item.span, item.type, wanted):
            item = unknown(item.span)
        joined = UNKNOWN if wanted is UNKNOWN else join(shared or item.type, item.type)
        if joined is None:
            message = f"this is {describe(item.type)}, unlike the rest of the list"
            advice = f"The items before it are each {describe(shared or UNKNOWN)}."
            joined = scope.fatal("wrong-type", item.span, message, advice).type
        shared = joined
        found.append(item)
    return ir.Op(node.span, ListOf(shared or UNKNOWN), Operator.LIST, tuple(found))


def _is_named(scope: Scope, node: nodes.Expr) -> bool:
    return isinstance(node, nodes.String) and bool(scope.definitions_named(node.text))


def _where(scope: Scope, node: nodes.Where) -> ir.Expr:
    source, item_type = items(scope, node.items)
    with scope.nested():
        slot = scope.bind(node.name or nodes.Name(node.span, "it"), item_type, "It is a list item.")
        test = condition(scope, node.condition)
    return ir.Filter(node.span, ListOf(_narrowed(test, slot) or item_type), slot, source, test)


def _narrowed(test: ir.Expr, slot: int) -> Kind | None:
    """The kind that `it is KIND and ...` leaves."""
    match test:
        case ir.Op(
            name=Operator.IS, arguments=(ir.Local() as item, ir.Const(value=Kind() as kind))
        ):
            return kind if item.slot == slot else None
        case ir.Op(name=Operator.AND, arguments=(left, right)):
            return _narrowed(left, slot) or _narrowed(right, slot)
    return None


def _conditional(scope: Scope, node: nodes.Conditional, hint: Type | None) -> ir.Expr:
    test = expect(scope, node.condition, TRUTH)
    with scope.hoisting(None):
        if _is_blank(node.then):
            otherwise = value(
                scope, node.otherwise, hint or hiding.constant_hint(scope, node.otherwise)
            )
            then = value(scope, node.then, hint or otherwise.type)
        else:
            then = value(scope, node.then, hint or hiding.constant_hint(scope, node.then))
            otherwise = value(scope, node.otherwise, hint or then.type)
    if hint is UNKNOWN:
        return unknown(node.span)
    if hint is not None and join(then.type, otherwise.type) is None:
        then, otherwise = convert(scope, then, hint), convert(scope, otherwise, hint)
    shared = join(then.type, otherwise.type)
    if shared is None:
        message = f'this is {describe(otherwise.type)}, but "then" gives {describe(then.type)}'
        return scope.fatal("wrong-type", otherwise.span, message, "Both must be of one type.")
    return ir.Op(node.span, shared, Operator.IF, (test, then, otherwise))


def _is_blank(node: nodes.Expr) -> bool:
    """`nothing` and `[]` take their type from what is beside them."""
    return node in (nodes.Name(node.span, "nothing"), nodes.ListOf(node.span, ()))
