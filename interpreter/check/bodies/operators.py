"""Typing operators. Comparisons with a quoted name match any copy of it."""

from interpreter.check import hiding
from interpreter.check.bodies import expressions
from interpreter.check.last_known import as_it_is_now
from interpreter.check.report import listing
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.operators import Combine, Function, Operator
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
    comparable,
    describe,
    item_of,
    join,
)
from interpreter.syntax import nodes
from interpreter.syntax.source import Span


def unary(scope: Scope, node: nodes.Unary) -> ir.Expr:
    if node.operator == "not":
        return negate(expressions.expect(scope, node.operand, TRUTH), node.span)
    operand = expressions.expect(scope, node.operand, NUMBER)
    if node.operator == "+":
        return operand
    if isinstance(operand, ir.Const) and isinstance(operand.value, int):
        return ir.Const(node.span, NUMBER, -operand.value)
    return ir.Op(node.span, NUMBER, Operator.SUBTRACT, (ir.Const(node.span, NUMBER, 0), operand))


def negate(test: ir.Expr, span: Span) -> ir.Expr:
    return ir.Op(span, TRUTH, Operator.NOT, (test,))


def binary(scope: Scope, node: nodes.Binary, hint: Type | None) -> ir.Expr:
    operator, span = node.operator, node.span
    if operator in ("and", "or"):
        left = expressions.expect(scope, node.left, TRUTH)
        return ir.Op(
            span, TRUTH, Operator(operator), (left, expressions.condition(scope, node.right))
        )
    if operator in ("+", "-"):
        return _sum(scope, node, hint)
    if operator in ("*", "/", "<", "<=", ">", ">="):
        sides = tuple(expressions.expect(scope, side, NUMBER) for side in (node.left, node.right))
        if operator == "/" and isinstance(sides[1], ir.Const) and sides[1].value == 0:
            hint_text = "Divide by a number other than 0."
            scope.error("wrong-type", sides[1].span, "nothing can be divided by 0", hint_text)
        return ir.Op(span, NUMBER if operator in "*/" else TRUTH, Operator(operator), sides)
    if operator in ("is", "is not"):
        test = _is(scope, node)
    elif operator in ("in", "not in"):
        test = contains(scope, span, *pair(scope, node.left, node.right))
    else:
        test = equals(scope, span, *pair(scope, node.left, node.right))
    return negate(test, span) if operator in ("!=", "not in", "is not") else test


def pair(scope: Scope, left: nodes.Expr, right: nodes.Expr) -> tuple[ir.Expr, ir.Expr]:
    """Two sides, where the plainer one takes its meaning from the other."""
    if isinstance(left, nodes.String | nodes.ListOf) and not isinstance(right, nodes.String):
        second = expressions.infer(scope, right, hiding.constant_hint(scope, right))
        return expressions.infer(scope, left, item_of(second.type)), second
    first = expressions.infer(scope, left, hiding.constant_hint(scope, left))
    return first, expressions.infer(scope, right, first.type)


def could_equal(scope: Scope, span: Span, one: Type, other: Type) -> bool:
    if comparable(one, other):
        return True
    hint = "Only two of the same type can be compared."
    enums = [side for side in (one, other) if isinstance(side, Enum)]
    if enums and TEXT in (one, other):
        hint = f"These are written without quotes: {listing(enums[0].members)}"
    elif KIND in (one, other):
        hint = 'To ask what kind a thing is, use "is": x is KIND'
    elif comparable(item_of(one) or one, item_of(other) or other):
        hint = 'To look for something in a list, use "in": x in LIST'
    message = f"{describe(one)} is never {describe(other)}"
    if isinstance(one, Kind) and isinstance(other, Kind):
        return not scope.error("never-equal", span, message, hint)
    scope.fatal("never-equal", span, message, hint)
    return False


def _names(expr: ir.Expr) -> ir.Expr | None:
    """The definitions that a quoted name, or a list of nothing else, stands for."""
    listed = expressions.listed(expr)
    named = [item.definition for item in listed if isinstance(item, ir.Named)]
    return ir.Const(expr.span, UNKNOWN, frozenset(named)) if len(named) == len(listed) else None


def by_name(left: ir.Expr, right: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    """Two lists to compare. If one quotes a name, copies count as equal."""
    listed = (*expressions.listed(left), *expressions.listed(right))
    if not any(isinstance(item, ir.Named) for item in listed):
        return left, right
    one, other = (ir.Op(side.span, side.type, Operator.MODELS, (side,)) for side in (left, right))
    return one, other


def equals(scope: Scope, span: Span, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    if not could_equal(scope, span, left.type, right.type):
        return unknown(span)
    if isinstance(left.type, ListOf):
        return ir.Op(span, TRUTH, Operator.EQUAL, by_name(*_as_plain(left, right)))
    if ir.Empty in (type(left), type(right)):
        left, right = as_it_is_now(left), as_it_is_now(right)
    for one, other in ((left, right), (right, left)):
        if names := _names(other):
            return ir.Op(span, TRUTH, Operator.IS_NAMED, (one, names))
    return ir.Op(span, TRUTH, Operator.EQUAL, _as_plain(left, right))


def _as_plain(left: ir.Expr, right: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    """Texts are compared by how they read."""
    if item_of(left.type) != TEXT:
        return left, right
    one, other = (ir.Op(side.span, side.type, Operator.WORDING, (side,)) for side in (left, right))
    return one, other


def contains(scope: Scope, span: Span, item: ir.Expr, whole: ir.Expr) -> ir.Expr:
    if item.type == TEXT and whole.type == TEXT:
        return ir.Op(span, TRUTH, Operator.IN, _as_plain(item, whole))
    if UNKNOWN in (item.type, whole.type):
        return unknown(span)
    if not isinstance(whole.type, ListOf):
        return expressions.as_list(scope, whole)[0]
    if isinstance(whole, ir.Op) and whole.name is Function.OFFERED and isinstance(item.type, Kind):
        things = ir.Op(whole.span, ListOf(scope.thing), Function.OFFERED_THINGS, whole.arguments)
        return contains(scope, span, item, things)
    if not could_equal(scope, span, item.type, whole.type.item):
        return unknown(span)
    if names := _names(whole):
        return ir.Op(span, TRUTH, Operator.IS_NAMED, (item, names))
    expressions.single(scope, whole)
    if names := _names(item):
        return ir.Op(span, TRUTH, Operator.HOLDS_NAMED, (whole, names))
    return ir.Op(span, TRUTH, Operator.IN, _as_plain(item, whole))


def matches(scope: Scope, actual: ir.Expr, wanted: ir.Expr) -> ir.Expr:
    """A pattern's test of one argument: equal or, if either is a list, one within the other."""
    span = wanted.span
    match isinstance(actual.type, ListOf), isinstance(wanted.type, ListOf):
        case True, False:
            return contains(scope, span, wanted, actual)
        case False, True:
            return contains(scope, span, actual, wanted)
        case True, True if could_equal(scope, span, actual.type, wanted.type):
            return ir.Op(span, TRUTH, Operator.OVERLAP, by_name(actual, wanted))
        case True, True:
            return unknown(span)
    return equals(scope, span, wanted, actual)


def _is(scope: Scope, node: nodes.Binary) -> ir.Expr:
    thing = expressions.value(scope, node.left)
    kind = expressions.infer(
        scope, node.right, KIND if isinstance(thing.type, Kind) else thing.type
    )
    if UNKNOWN in (thing.type, kind.type):
        return unknown(node.span)
    if kind.type != KIND or not isinstance(thing.type, Kind):
        sign = "==" if node.operator == "is" else "!="
        left = node.left.span.text + _field_holding(scope, thing.type, kind.type)
        fix = f"{left} {sign} {node.right.span.text}"
        message = '"is" asks what kind one thing is'
        return scope.fatal("wrong-type", node.span, message, f"To compare, write: {fix}", fix)
    if isinstance(kind, ir.Const) and isinstance(kind.value, Kind):
        could_equal(scope, node.span, thing.type, kind.value)
    return ir.Op(node.span, TRUTH, Operator.IS, (thing, kind))


def _field_holding(scope: Scope, owner: Type, wanted: Type) -> str:
    """`.colour`, if that is the one field of such a thing that is a colour."""
    if not (isinstance(owner, Kind) and isinstance(wanted, Enum)):
        return ""
    fields = scope.program.fields.visible(scope.author)
    found = [one.name for one in fields if one.type is wanted and one.kind in owner.lineage]
    return f".{found[0]}" if len(found) == 1 else ""


def _sum(scope: Scope, node: nodes.Binary, hint: Type | None) -> ir.Expr:
    left = expressions.value(scope, node.left, hint if isinstance(hint, ListOf) else None)
    right = expressions.value(scope, node.right, left.type)
    if UNKNOWN in (left.type, right.type):
        return unknown(node.span)
    are_things = isinstance(left.type, Kind) and isinstance(right.type, Kind)
    if not (are_things or isinstance(left.type, ListOf) or isinstance(right.type, ListOf)):
        if left.type == TEXT:
            hint_text = 'Put both in one pair of quotes: "{one} and {other}"'
            return scope.fatal("wrong-type", node.span, "text cannot be added up", hint_text)
        sides = tuple(expressions.convert(scope, side, NUMBER) for side in (left, right))
        return ir.Op(node.span, NUMBER, Operator(node.operator), sides)
    one, other = (
        side if isinstance(side.type, ListOf) else expressions.wrap(side) for side in (left, right)
    )
    shared = join(one.type, other.type)
    if shared is None:
        message = f"{describe(left.type)} and {describe(right.type)} cannot be combined"
        return scope.fatal("wrong-type", node.span, message, "A list holds one type of item.")
    if node.operator == "+":
        return ir.Op(node.span, shared, Operator.JOIN, (one, other))
    return ir.Op(node.span, one.type, Operator.WITHOUT, (one, other))


def combination(scope: Scope, span: Span, type_: Type, sign: str) -> Combine:
    """The operation that adds to, or takes from, a number or a list."""
    if isinstance(type_, ListOf):
        return Operator.JOIN if sign == "+" else Operator.WITHOUT
    if type_ not in (NUMBER, UNKNOWN):
        message = f"only numbers and lists can be added to, and this is {describe(type_)}"
        scope.fatal("wrong-type", span, message, 'Set it instead, with "=" or "modify ... to".')
    return Operator.ADD if sign == "+" else Operator.SUBTRACT
