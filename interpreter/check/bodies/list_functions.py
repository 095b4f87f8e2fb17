"""Typing the functions that rank a list by a key, and the one that picks from it at random."""

from attrs import evolve

from interpreter.check.bodies import expressions, phrases
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.operators import Function, Operator
from interpreter.program.types import NUMBER, TEXT, UNKNOWN, Enum, ListOf, Type, describe
from interpreter.syntax import nodes


def by_key(scope: Scope, node: nodes.Call, function: Function) -> ir.Expr:
    """With no key, each item is its own."""
    span, (listed, *written) = node.span, node.arguments
    items, item = expressions.items(scope, listed)
    with scope.nested(), scope.hoisting(None):
        slot = scope.bind(nodes.Name(span, "it"), item, "It is a list item.")
        own = ir.Local(listed.span, item, slot)
        key = expressions.value(scope, written[0]) if written else own
    if UNKNOWN in (item, key.type):
        return unknown(span)
    example = f"{function}({listed.span.text}, it.FIELD)"
    if not any(isinstance(one, ir.Local) and one.slot == slot for one in ir.walk(key)):
        message = f'"{key.span.text}" is the same for every item'
        return scope.fatal("wrong-arguments", key.span, message, f'"it" is each item: {example}')
    if function is not Function.DISTINCT:
        key = _rank(scope, function, key, example)
    elif isinstance(key.type, ListOf):
        message = f"items cannot be told apart by {describe(key.type)}"
        return scope.fatal("wrong-type", key.span, message, f"Give one value: {example}")
    elif key.type is TEXT:
        key = ir.Op(key.span, TEXT, Operator.WORDING, (key,))
    elif key is own and isinstance(items, ir.Op) and items.name is Operator.CONTENTS:
        fix = f"distinct({listed.span.text}, it.name)"
        hint = f"For one copy of each card, write: {fix}"
        return scope.fatal("wrong-arguments", span, "a zone holds nothing twice", hint, fix)
    keys = ir.Gather(span, ListOf(key.type), slot, items, key)
    return ir.Op(span, ListOf(item), function, (keys,))


def _rank(scope: Scope, function: Function, key: ir.Expr, example: str) -> ir.Expr:
    """The members of an enum rank in the order that they are declared in."""
    if isinstance(enum := key.type, Enum):
        members = ir.Const(key.span, ListOf(enum), tuple(enum.members))
        return ir.Op(key.span, NUMBER, Function.POSITION, (key, members))
    if key.type is NUMBER:
        return key
    message = f'"{function}" needs a number to go by, but this is {describe(key.type)}'
    is_list = isinstance(key.type, ListOf)
    hint = f"Write: count({key.span.text})" if is_list else f"Say which number: {example}"
    return scope.fatal("wrong-type", key.span, message, hint)


def random_item(scope: Scope, node: nodes.Call, items: ir.Expr, item: Type) -> ir.Expr:
    """Like a die, it is drawn just ahead of its statement."""
    span, verb = node.span, scope.program.verbs.first("draw_lot")
    if scope.hoisted is None:
        message = f'"{span.text}" is left to chance, so it cannot be used here'
        hint = f"This may be worked out many times, or never. Do it first: let x = {span.text}"
        return scope.fatal("not-pure", span, message, hint)
    place, picked = scope.reserve(), scope.reserve()
    draw = phrases.make_call(scope, span, verb, (ir.Op(span, NUMBER, Function.COUNT, (items,)),))
    arguments = items, ir.Local(span, NUMBER, place), ir.Empty(span, item)
    scope.hoisted.append(evolve(draw, result_slot=place))
    # `why` tells steps apart by their spans.
    picking = ir.Op(span, item, Function.RANDOM, arguments)
    scope.hoisted.append(ir.SetLocal(node.function.span, picked, picking))
    return ir.Local(span, item, picked)
