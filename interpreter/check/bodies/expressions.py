"""Checking an expression against the type that its place wants.

A `hint` guides what a bare word or a quoted name means.
"""

from interpreter.check.hints import examples
from interpreter.check.hints.unknown_names import ZERO_WORDS, thing_meant
from interpreter.check.last_known import as_it_is_now
from interpreter.check.report import listing, usage
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Verb
from interpreter.program.operators import Function, Operator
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
    fits,
    is_in_line,
    item_of,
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
    hint, fix = "A list of one is written in square brackets.", None
    if expr.type is NUMBER:
        hint = "Count with:  repeat 3 times:   Pick a number with:  choose n from 1 to 3"
    if isinstance(expr.type, Kind) and (zones := _zones_of(scope, expr.type)):
        hint = (
            f"What it holds is in: {listing(f'{expr.span.text}.{zone}' for zone in zones)}\n{hint}"
        )
    if isinstance(expr, ir.Const) and isinstance(expr.value, Kind):
        fix = f"all({expr.value.name})"
        hint = f"Every {expr.value.name} in the game, wherever it is, is written: {fix}"
    message = f"a list is needed here, but this is {describe(expr.type)}"
    return scope.fatal("wrong-type", expr.span, message, hint, fix), UNKNOWN


def _zones_of(scope: Scope, kind: Kind) -> list[str]:
    fields = scope.program.fields.visible(scope.author)
    return [field.name for field in fields if field.is_zone and field.kind in kind.lineage]


def convert(scope: Scope, expr: ir.Expr, wanted: Type, word: Verb | Field | None = None) -> ir.Expr:
    """`word` is what takes the expression as an argument, if anything does."""
    given = expr.type
    if wanted is UNKNOWN:
        return expr
    if fits(given, wanted) and not _only_overlaps(expr, wanted):
        return _only_players(scope, single(scope, expr), wanted)
    if wanted == TRUTH and _can_be_nothing(expr):
        return ir.Op(expr.span, TRUTH, Operator.EXISTS, (as_it_is_now(expr),))
    if isinstance(wanted, ListOf) and fits(given, wanted.item):
        return _only_players(scope, wrap(single(scope, expr)), wanted)
    message = f"{describe(wanted)} is needed here, but this is {describe(given)}"
    if isinstance(wanted, Enum) and isinstance(expr, ir.Text):
        fix = scope.report.speller.typo(expr.span.text[1:-1], wanted.members)
        fix = expr.span.text[1:-1] if expr.span.text[1:-1] in wanted.members else fix
        hint = f"Write it without quotes: {fix or listing(wanted.members)}"
        return scope.fatal("wrong-type", expr.span, message, hint, fix)
    if given == KIND and (fix := thing_meant(scope, expr.span.text, wanted)):
        return scope.fatal("wrong-type", expr.span, message, f"Write: {fix}", fix)
    if wanted == NUMBER and expr.span.text in ZERO_WORDS:
        return scope.fatal("wrong-type", expr.span, message, "Write: 0", "0")
    hint = _conversion_hint(expr, wanted)
    if word and not hint:
        hint = f"It is written: {usage(word)}"
        hint += examples.related_verbs(scope, word, given) if isinstance(word, Verb) else ""
    return scope.fatal("wrong-type", expr.span, message, hint)


def _only_overlaps(expr: ir.Expr, wanted: Type) -> bool:
    """Some things of its kind are of the wanted one too, but this named one is not."""
    if not isinstance(expr, ir.Named):
        return False
    kind = expr.definition.kind
    return wanted in kind.overlaps and not is_in_line(kind, wanted)


def _can_be_nothing(expr: ir.Expr) -> bool:
    """A constant is left out, to catch `x == a or b`."""
    can_be = isinstance(expr.type, Kind | Enum | ListOf) or expr.type is KIND
    return can_be and not isinstance(expr, ir.Named | ir.Const)


def _only_players(scope: Scope, expr: ir.Expr, wanted: Type) -> ir.Expr:
    """Where a player is wanted, any other thing becomes nothing: it has no seat to ask or tell."""
    if item_of(expr.type) is not scope.thing:
        return expr
    item = item_of(wanted)
    if not (isinstance(item, Kind) and scope.is_player(item)):
        return expr
    if isinstance(expr.type, ListOf):
        return _players_among(scope, expr, item)
    found = _players_among(scope, wrap(expr), item)
    return ir.Op(expr.span, item, Function.FIRST, (found, ir.Empty(expr.span, item)))


def _players_among(scope: Scope, things: ir.Expr, kind: Kind) -> ir.Expr:
    span, slot = things.span, scope.reserve()
    sides = ir.Local(span, scope.thing, slot), ir.Const(span, KIND, scope.player)
    return ir.Filter(span, ListOf(kind), slot, things, ir.Op(span, TRUTH, Operator.IS, sides))


def wrap(expr: ir.Expr) -> ir.Expr:
    """One item as a list. `nothing` gives the empty list."""
    name = Operator.WRAP_THING if isinstance(expr.type, Kind) else Operator.LIST
    return ir.Op(expr.span, ListOf(expr.type), name, (expr,))


def _conversion_hint(expr: ir.Expr, wanted: Type) -> str:
    text, given = expr.span.text, expr.type
    if wanted == TRUTH and isinstance(given, Enum):
        return f"Say whose it is, each time: THING.{given.name} == {text}"
    if wanted == TRUTH:
        return f"Compare it with something: {f'{text} > 0' if given == NUMBER else f'x == {text}'}"
    if isinstance(given, ListOf) and wanted == NUMBER:
        return f"Write {'sum' if given.item == NUMBER else 'count'}({text}) to get a number."
    if isinstance(given, ListOf) and fits(given.item, wanted):
        return f"Pick one first: choose x from {text}"
    if given == KIND and isinstance(expr, ir.Const) and isinstance(item_of(wanted), Kind):
        return f"Say which {text}. To let a player pick, write first: choose {text} from LIST"
    if wanted == NUMBER and given == TEXT:
        is_number = text.strip('"-+').isdecimal()
        return "Write numbers without quotes." if is_number else "Say how many, or how much."
    if wanted == TEXT:
        inside = text if isinstance(expr, ir.Const) else f"{{{text}}}"
        return f'Text goes in quotes: "{inside}"'
    return ""


def single(scope: Scope, expr: ir.Expr) -> ir.Expr:
    """Refuse a name with several copies where it would silently mean only the first."""
    if scope.author.in_tests:
        return expr
    for named in listed(expr):
        if isinstance(named, ir.Named) and _is_declared_with_copies(named.definition):
            name = named.definition.name
            message = f'there are {named.definition.copies} copies of "{name}"; which one is meant?'
            hint = f'Say where to look: first(SOME_LIST where it == "{name}")'
            scope.error("several-copies", named.span, message, hint)
    return expr


def _is_declared_with_copies(definition: Definition) -> bool:
    """Copies that a pack adds do not count: they must not break the rules that came before."""
    printed = definition.node and definition.node.copies
    return bool(printed and printed.value > 1 and definition.copies > 1)


def listed(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    """The items of a list that is written out; anything else is its own item."""
    return expr.arguments if isinstance(expr, ir.Op) and expr.name is Operator.LIST else (expr,)


def infer(scope: Scope, node: nodes.Expr, hint: Type | None) -> ir.Expr:
    """A zone stands for the list of what it holds, unless a zone is asked for."""
    expr = scope.entry_points.expression(scope, node, hint)
    return expr if isinstance(hint, ZoneOf) else contents(scope, expr)


def contents(scope: Scope, expr: ir.Expr) -> ir.Expr:
    if not isinstance(expr.type, ZoneOf):
        return expr
    item = expr.type.item
    held = ir.Op(expr.span, ListOf(item), Operator.CONTENTS, (expr,))
    if isinstance(item, Kind) and scope.player in item.lineage:
        return _players_among(scope, held, item)  # `put` takes any thing
    return held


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
    slots = {at: one.slot for at, one in enumerate(arguments) if isinstance(one, ir.Local)}
    dice = tuple((at, scope.dice[slot]) for at, slot in slots.items() if slot in scope.dice)
    template = ir.Template(node.text, tuple(parts), tuple(names), dice)
    wording = ir.Text(node.span, TEXT, template, tuple(arguments))
    scope.program.texts.append(wording)
    return wording
