"""Typing expressions. A `hint` guides what a bare word or a quoted name means."""

from interpreter.check import functions, ir, lookup, operators, phrases
from interpreter.check.scope import Scope, unknown
from interpreter.check.types import (
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    Kind,
    ListOf,
    Type,
    ZoneOf,
    describe,
    fits,
    item_of,
    join,
)
from interpreter.syntax import nodes


def expect(scope: Scope, node: nodes.Expr, wanted: Type) -> ir.Expr:
    """The expression as `wanted`, or a diagnostic."""
    return convert(scope, infer(scope, node, wanted), wanted)


def value(scope: Scope, node: nodes.Expr, hint: Type | None = None) -> ir.Expr:
    """The expression as whatever it is; a quoted name must stand for one thing."""
    return single(scope, infer(scope, node, hint))


def condition(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """A test that changes nothing."""
    with scope.hoisting(None):
        return expect(scope, node, TRUTH)


def items(scope: Scope, node: nodes.Expr) -> tuple[ir.Expr, Type]:
    """A list, and the type of its items."""
    return as_list(scope, infer(scope, node, None))


def as_list(scope: Scope, expr: ir.Expr) -> tuple[ir.Expr, Type]:
    if isinstance(expr.type, ListOf):
        return single(scope, expr), expr.type.item
    if expr.type == UNKNOWN:
        return expr, UNKNOWN
    hint, fix = "", None
    if isinstance(expr, ir.Const) and isinstance(expr.value, Kind):
        fix = f"all({expr.value.name})"
        hint = f"Every {expr.value.name} in the game, wherever it is, is written: {fix}"
    message = f"a list is needed here, but this is {describe(expr.type)}"
    return scope.mistake("wrong-type", expr.span, message, hint, fix), UNKNOWN


def convert(scope: Scope, expr: ir.Expr, wanted: Type) -> ir.Expr:
    given = expr.type
    if fits(given, wanted):
        return single(scope, expr)
    if wanted == TRUTH and isinstance(given, Kind | ListOf) and not isinstance(expr, ir.Named):
        return ir.Op(expr.span, TRUTH, "exists", (expr,))
    if isinstance(wanted, ListOf) and fits(given, wanted.item):
        return wrap(single(scope, expr))
    message = f"{describe(wanted)} is needed here, but this is {describe(given)}"
    return scope.mistake("wrong-type", expr.span, message, _way_out(expr, wanted))


def wrap(expr: ir.Expr) -> ir.Expr:
    """One item as a list. `nothing` gives the empty list."""
    name = "wrap_thing" if isinstance(expr.type, Kind) else "list"
    return ir.Op(expr.span, ListOf(expr.type), name, (expr,))


def _way_out(expr: ir.Expr, wanted: Type) -> str:
    text, given = expr.span.text, expr.type
    if wanted == TRUTH:
        return f"Compare it with something: {f'{text} > 0' if given == NUMBER else f'x == {text}'}"
    if isinstance(given, ListOf) and wanted == NUMBER:
        return f"Write {'sum' if given.item == NUMBER else 'count'}({text}) to get a number."
    if isinstance(given, ListOf) and fits(given.item, wanted):
        return f"Pick one first: choose x from {text}"
    if wanted == NUMBER and given == TEXT:
        return "Write numbers without quotes."
    if wanted == TEXT:
        return f'Text goes in quotes: "{{{text}}}"'
    return ""


def single(scope: Scope, expr: ir.Expr) -> ir.Expr:
    """Refuse a name with several copies where it would silently mean only the first."""
    if scope.author.in_tests or scope.in_test:
        return expr
    for named in listed(expr):
        if isinstance(named, ir.Named) and named.definition.copies > 1:
            name = named.definition.name
            message = f'there are {named.definition.copies} copies of "{name}"; which one is meant?'
            hint = f'Say where to look: first(SOME_LIST where it == "{name}")'
            scope.mistake("several-copies", named.span, message, hint)
    return expr


def listed(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    """The items of a list that is written out; anything else is its own item."""
    return expr.arguments if isinstance(expr, ir.Op) and expr.name == "list" else (expr,)


def infer(scope: Scope, node: nodes.Expr, hint: Type | None) -> ir.Expr:
    """A zone stands for the list of what it holds, unless a zone is asked for."""
    expr = _infer(scope, node, hint)
    return expr if isinstance(hint, ZoneOf) else contents(expr)


def contents(expr: ir.Expr) -> ir.Expr:
    if isinstance(expr.type, ZoneOf):
        return ir.Op(expr.span, ListOf(expr.type.item), "contents", (expr,))
    return expr


def _infer(scope: Scope, node: nodes.Expr, hint: Type | None) -> ir.Expr:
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
            return phrases.happened(scope, node)
    message = '"any" only belongs in the pattern of a hook'
    return scope.mistake(
        "misplaced-any", node.span, message, "To let a player pick, write first: choose x from LIST"
    )


def text(scope: Scope, node: nodes.String) -> ir.Text:
    parts: list[str | int] = []
    names: list[str] = []
    arguments: list[ir.Expr] = []
    for part in node.parts:
        if isinstance(part, str):
            parts.append(part)
        else:
            parts.append(len(arguments))
            names.append(part.text)
            arguments.append(value(scope, part.expr))
    template = ir.Template(node.text, tuple(parts), tuple(names))
    wording = ir.Text(node.span, TEXT, template, tuple(arguments))
    scope.program.texts.append(wording)
    return wording


def _string(scope: Scope, node: nodes.String, hint: Type | None) -> ir.Expr:
    wanted = item_of(hint)
    is_plain = all(isinstance(part, str) for part in node.parts)
    could_name = wanted in (None, TRUTH, UNKNOWN) and scope.definitions_named(node.text)
    if not is_plain or not (isinstance(wanted, Kind) or could_name):
        return text(scope, node)
    definition = scope.need_definition(node)
    return ir.Named(node.span, definition.kind, definition) if definition else unknown(node.span)


def _list(scope: Scope, node: nodes.ListOf, hint: Type | None) -> ir.Expr:
    wanted = item_of(hint) if hint != TRUTH and not isinstance(hint, ZoneOf) else None
    if not node.items:
        return ir.Empty(node.span, ListOf(wanted or scope.thing))
    found: list[ir.Expr] = []
    shared: Type | None = None
    for item_node in node.items:
        item = infer(scope, item_node, wanted or shared)
        if isinstance(item.type, ListOf):
            message = "a list cannot hold another list"
            item = scope.mistake("wrong-type", item.span, message, "Join lists with +")
        elif isinstance(wanted, Kind) and isinstance(item.type, Kind):
            if not operators.could_equal(scope, item.span, item.type, wanted):
                item = unknown(item.span)
        joined = join(shared or item.type, item.type)
        if joined is None:
            message = f"this is {describe(item.type)}, unlike the rest of the list"
            joined = scope.mistake("wrong-type", item.span, message).type
        shared = joined
        found.append(item)
    return ir.Op(node.span, ListOf(shared or UNKNOWN), "list", tuple(found))


def _where(scope: Scope, node: nodes.Where) -> ir.Expr:
    source, item_type = items(scope, node.items)
    with scope.nested():
        slot = scope.bind(node.name or nodes.Name(node.span, "it"), item_type, "It is a list item.")
        test = condition(scope, node.condition)
    return ir.Filter(node.span, ListOf(_narrowed(test, slot) or item_type), slot, source, test)


def _narrowed(test: ir.Expr, slot: int) -> Kind | None:
    """The kind that `it is KIND and ...` leaves."""
    match test:
        case ir.Op(name="is", arguments=(ir.Local() as item, ir.Const(value=Kind() as kind))):
            return kind if item.slot == slot else None
        case ir.Op(name="and", arguments=(left, right)):
            return _narrowed(left, slot) or _narrowed(right, slot)
    return None


def _conditional(scope: Scope, node: nodes.Conditional, hint: Type | None) -> ir.Expr:
    test = expect(scope, node.condition, TRUTH)
    with scope.hoisting(None):
        then = value(scope, node.then, hint)
        otherwise = value(scope, node.otherwise, hint or then.type)
    if hint is not None and join(then.type, otherwise.type) is None:
        then, otherwise = convert(scope, then, hint), convert(scope, otherwise, hint)
    shared = join(then.type, otherwise.type)
    if shared is None:
        message = f'this is {describe(otherwise.type)}, but "then" gives {describe(then.type)}'
        return scope.mistake("wrong-type", otherwise.span, message)
    return ir.Op(node.span, shared, "if", (test, then, otherwise))
