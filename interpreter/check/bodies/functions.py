"""Typing the built-in functions."""

from typing import Final, assert_never

from attrs import evolve

from interpreter.check import hiding
from interpreter.check.bodies import expressions, list_functions, operators, phrases
from interpreter.check.scope import Scope, unknown
from interpreter.program import ir
from interpreter.program.operators import ABOUT_QUESTIONS, BY_KEY, Function, Operator
from interpreter.program.types import KIND, NUMBER, TEXT, TRUTH, UNKNOWN, Kind, ListOf, Type, ZoneOf
from interpreter.syntax import nodes

# `(word (a + b))` is read as a call, so only these arguments tell that one was written by habit.
_PLAIN: Final = (nodes.Name, nodes.Number, nodes.String)


def _forms(function: Function) -> tuple[str, ...]:
    """Each way to call it. The blanks are what its arguments must be."""
    match function:
        case Function.COUNT | Function.LAST:
            return ("LIST",)
        case Function.REVERSED | Function.RANDOM:
            return ("LIST",)
        case Function.SORTED:
            return "NUMBERS", "LIST, it.NUMBER"
        case Function.HIGHEST | Function.LOWEST:
            return ("LIST, it.NUMBER",)
        case Function.DISTINCT:
            return "LIST", "LIST, it.FIELD"
        case Function.RANGE | Function.REMAINDER:
            return ("NUMBER, NUMBER",)
        case Function.SUM:
            return ("NUMBERS",)
        case Function.ABS:
            return ("NUMBER",)
        case Function.MIN | Function.MAX:
            return "NUMBERS", "NUMBER, NUMBER"
        case Function.FIRST:
            return "LIST", "LIST, NUMBER"
        case Function.NTH:
            return ("LIST, NUMBER",)
        case Function.POSITION:
            return ("ITEM, LIST",)
        case Function.STARTING:
            return ("LIST, ITEM",)
        case Function.SAME:
            return ("LIST, LIST",)
        case Function.ALL:
            return ("KIND",)
        case Function.COPY:
            return ("NAME, NUMBER",)
        case Function.SEES:
            return ("PLAYER, THING",)
        case Function.OPENLY:
            return ("ANYTHING",)
        case Function.ZONE_NAME:
            return ("ZONE",)
        case Function.PRINTED:
            return ("THING.NUMBER",)
        case Function.ABILITIES | Function.FIELDS_READ:
            return ("THING",)
        case Function.OFFERED | Function.OFFERED_THINGS:
            return "PLAYER", "PLAYER, NUMBER"
        case Function.COULD_PASS | Function.COULD_FINISH:
            return "PLAYER", "PLAYER, NUMBER"
        case Function.NEARNESS | Function.HEARD | Function.BOARD:
            return ("PLAYER",)
        case Function.GAME_OVER:
            return ("",)
        case _:
            assert_never(function)


SAME_NAME: Final = "same_name"  # it stands for a comparison, and so is no `Function`
FUNCTIONS: Final = {one.value: _forms(one) for one in Function} | {SAME_NAME: ("THING, THING",)}
TEST_FUNCTIONS: Final = (
    *ABOUT_QUESTIONS,
    BY_KEY,
    Function.HEARD,
    Function.BOARD,
    Function.GAME_OVER,
)


def call(scope: Scope, node: nodes.Call) -> ir.Expr:
    name, span = node.function.text, node.span
    if name not in FUNCTIONS or hiding.hides_function(scope, node):
        return _not_a_function(scope, node)
    forms = [form.split(", ") if form else [] for form in FUNCTIONS[name]]
    blanks = next((form for form in forms if len(form) == len(node.arguments)), None)
    if blanks is None:
        for argument in node.arguments:
            expressions.infer(scope, argument, UNKNOWN)
        ways = " or ".join(f"{name}({form})" for form in FUNCTIONS[name])
        message = f'"{name}" is given the wrong number of things'
        return scope.fatal("wrong-arguments", span, message, f"It is written: {ways}")
    if name in TEST_FUNCTIONS and not scope.author.in_tests:
        hint = "It tells a test what a seat was shown."
        return scope.fatal("test-only", span, f'"{name}" can only be used in a test', hint)
    if name == SAME_NAME:
        return _same_name(scope, node)
    function = Function(name)
    if function is Function.OPENLY:
        told = expressions.infer(scope, node.arguments[0], None)
        return ir.Op(span, told.type, function, (told,))
    if function is Function.PRINTED:
        return _printed(scope, node)
    if function is Function.SAME:
        left, right = operators.pair(scope, *node.arguments)
        lists = expressions.as_list(scope, left)[0], expressions.as_list(scope, right)[0]
        operators.could_equal(scope, span, lists[0].type, lists[1].type)
        return ir.Op(span, TRUTH, function, operators.by_name(*lists))
    if function in BY_KEY:
        return list_functions.by_key(scope, node, function)
    arguments, item = _arguments(scope, node, blanks)
    if function is Function.RANDOM:
        return list_functions.random_item(scope, node, arguments[0], item)
    if function is Function.FIRST and len(arguments) == 2:
        return ir.Op(span, ListOf(item), Operator.FIRST_FEW, arguments)
    if function in (Function.FIRST, Function.LAST, Function.NTH):
        arguments = (*arguments, ir.Empty(span, item))
    elif function in (Function.MIN, Function.MAX) and len(arguments) == 2:
        arguments = (ir.Op(span, ListOf(NUMBER), Operator.LIST, arguments),)
    return ir.Op(span, _result(function, item), function, arguments)


def _printed(scope: Scope, node: nodes.Call) -> ir.Expr:
    given = expressions.infer(scope, node.arguments[0], None)
    if given.type is UNKNOWN:
        return given
    read = given.each if isinstance(given, ir.Gather) else given
    if not isinstance(read, ir.Read) or read.field.derived or read.type is not NUMBER:
        message = '"printed" needs a number that is written on a thing'
        hint = "Give it a stored field, as in printed(card.cost). A value is never printed."
        return scope.fatal("wrong-arguments", node.span, message, hint)
    number = ir.Op(node.span, NUMBER, Function.PRINTED, (read,))
    return evolve(given, each=number) if isinstance(given, ir.Gather) else number


def _same_name(scope: Scope, node: nodes.Call) -> ir.Expr:
    span, field = node.span, scope.program.fields.first("name")
    sides = [expressions.infer(scope, one, scope.thing) for one in node.arguments]
    one, other = (
        side if isinstance(side, ir.Named) else expressions.convert(scope, side, scope.thing)
        for side in sides
    )
    if UNKNOWN in (one.type, other.type):
        return unknown(span)
    if isinstance(one, ir.Named) or isinstance(other, ir.Named):
        return operators.equals(scope, span, one, other)
    operators.could_equal(scope, span, one.type, other.type)
    names = (ir.Read(side.span, TEXT, field, side) for side in (one, other))
    exists = ir.Op(span, TRUTH, Operator.EXISTS, (one,))
    return ir.Op(span, TRUTH, Operator.AND, (exists, operators.equals(scope, span, *names)))


def _result(function: Function, item: Type) -> Type:
    match function:
        case Function.FIRST | Function.LAST | Function.NTH | Function.COPY | Function.OPENLY:
            return item
        case Function.RANDOM:
            return item
        case Function.SORTED | Function.HIGHEST | Function.LOWEST | Function.DISTINCT:
            return ListOf(item)
        case Function.RANGE:
            return ListOf(NUMBER)
        case Function.REVERSED | Function.STARTING | Function.ALL | Function.OFFERED_THINGS:
            return ListOf(item)
        case Function.SAME | Function.SEES | Function.GAME_OVER:
            return TRUTH
        case Function.COULD_PASS | Function.COULD_FINISH:
            return TRUTH
        case Function.ABILITIES | Function.FIELDS_READ | Function.OFFERED:
            return ListOf(TEXT)
        case Function.HEARD | Function.BOARD | Function.ZONE_NAME:
            return TEXT
        case Function.COUNT | Function.SUM | Function.POSITION | Function.NEARNESS:
            return NUMBER
        case Function.ABS | Function.MIN | Function.MAX | Function.REMAINDER | Function.PRINTED:
            return NUMBER
        case _:
            assert_never(function)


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
        "ZONE": ZoneOf(scope.thing),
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
            scope.report.fatal(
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
