"""Typing the built-in functions."""

from typing import Final

from interpreter.check.bodies import expressions, operators, phrases
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.types import KIND, NUMBER, TEXT, TRUTH, UNKNOWN, Kind, ListOf, Type
from interpreter.syntax import nodes

# Each way to call a function. The blanks are what its arguments must be.
FUNCTIONS: Final = {
    "count": ("LIST",),
    "sum": ("NUMBERS",),
    "abs": ("NUMBER",),
    "min": ("NUMBERS", "NUMBER, NUMBER"),
    "max": ("NUMBERS", "NUMBER, NUMBER"),
    "first": ("LIST", "LIST, NUMBER"),
    "last": ("LIST",),
    "nth": ("LIST, NUMBER",),
    "position": ("ITEM, LIST",),
    "starting": ("LIST, ITEM",),
    "same": ("LIST, LIST",),
    "all": ("KIND",),
    "copy": ("NAME, NUMBER",),
    "sees": ("PLAYER, THING",),
    "nearness": ("PLAYER",),
    "abilities": ("THING",),
    "offered": ("PLAYER", "PLAYER, NUMBER"),
    "heard": ("PLAYER",),
    "board": ("PLAYER",),
}
TEST_FUNCTIONS: Final = ("offered", "heard", "board")
# `(word (a + b))` is read as a call, so only these arguments tell that one was written by habit.
_PLAIN: Final = (nodes.Name, nodes.Number, nodes.String)


def call(scope: Scope, node: nodes.Call) -> ir.Expr:
    name, span = node.function.text, node.span
    if name not in FUNCTIONS:
        return _not_a_function(scope, node)
    forms = [form.split(", ") for form in FUNCTIONS[name]]
    blanks = next((form for form in forms if len(form) == len(node.arguments)), None)
    if blanks is None:
        for argument in node.arguments:
            expressions.infer(scope, argument, UNKNOWN)
        ways = " or ".join(f"{name}({form})" for form in FUNCTIONS[name])
        message = f'"{name}" is given the wrong number of things'
        return scope.mistake("wrong-arguments", span, message, f"It is written: {ways}")
    if name in TEST_FUNCTIONS and not scope.author.in_tests:
        hint = "It tells a test what a seat was shown."
        return scope.mistake("test-only", span, f'"{name}" can only be used in a test', hint)
    if name == "same":
        left, right = operators.pair(scope, *node.arguments)
        lists = expressions.as_list(scope, left)[0], expressions.as_list(scope, right)[0]
        operators.could_equal(scope, span, lists[0].type, lists[1].type)
        return ir.Op(span, TRUTH, name, operators.by_name(*lists))
    arguments, item = _arguments(scope, node, blanks)
    if name == "first" and len(arguments) == 2:
        return ir.Op(span, ListOf(item), "first_few", arguments)
    if name in ("first", "last", "nth"):
        return ir.Op(span, item, name, (*arguments, ir.Empty(span, item)))
    if name in ("min", "max") and len(arguments) == 2:
        arguments = (ir.Op(span, ListOf(NUMBER), "list", arguments),)
    results: dict[str, Type] = {
        "starting": ListOf(item),
        "all": ListOf(item),
        "copy": item,
        "sees": TRUTH,
        "abilities": ListOf(TEXT),
        "offered": ListOf(TEXT),
        "heard": TEXT,
        "board": TEXT,
    }
    return ir.Op(span, results.get(name, NUMBER), name, arguments)


def _arguments(
    scope: Scope, node: nodes.Call, blanks: list[str]
) -> tuple[tuple[ir.Expr, ...], Type]:
    """The checked arguments, and the type of the items that they are about."""
    item: Type = scope.thing
    checked: dict[int, ir.Expr] = {}
    if "LIST" in blanks:
        at = blanks.index("LIST")
        checked[at], item = expressions.items(scope, node.arguments[at])
    wanted: dict[str, Type] = {
        "NUMBER": NUMBER,
        "NUMBERS": ListOf(NUMBER),
        "ITEM": item,
        "KIND": KIND,
        "PLAYER": scope.player,
        "THING": scope.thing,
    }
    for at, (blank, argument) in enumerate(zip(blanks, node.arguments, strict=True)):
        if blank == "NAME":
            named = expressions.infer(scope, argument, scope.thing)
            is_name = isinstance(named, ir.Named)
            checked[at] = named if is_name else expressions.convert(scope, named, scope.thing)
            item = checked[at].type
        elif blank != "LIST":
            checked[at] = expr = expressions.expect(scope, argument, wanted[blank])
            if blank == "KIND" and isinstance(expr, ir.Const) and isinstance(expr.value, Kind):
                item = expr.value
            elif blank == "KIND" and expr.type is UNKNOWN:
                item = UNKNOWN
    return tuple(checked[at] for at in range(len(blanks))), item


def _not_a_function(scope: Scope, node: nodes.Call) -> ir.Expr:
    word, program = node.function, scope.program
    takes_one = [
        field for field in program.fields.nearest(word.text, scope.author) if field.parameters
    ]
    if len(node.arguments) == 1 and (takes_one or program.verbs.nearest(word.text, scope.author)):
        (given,) = node.arguments
        if isinstance(given, _PLAIN):
            fix, message = f"({word.text} {given.span.text})", f'"{word.text}" is not a function'
            hint = "A game's own words have the brackets around them."
            label = f"write {fix}"
            scope.report.error(
                "needs-brackets", node.span, message, label=label, hint=hint, fix=fix
            )
        argument = nodes.Argument(given.span, None, given)
        return phrases.bracketed(scope, nodes.Phrase(node.span, word, (argument,)))
    known = [name for name in FUNCTIONS if scope.author.in_tests or name not in TEST_FUNCTIONS]
    hint = f"The functions are: {', '.join(known)}"
    scope.report.unknown(word.span, word.text, f'there is no function "{word.text}"', known, hint)
    for one in node.arguments:
        expressions.infer(scope, one, UNKNOWN)
    return unknown(node.span)
