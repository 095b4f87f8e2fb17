"""Typing expressions. A `hint` guides what a bare word or a quoted name means."""

from interpreter.check import hiding
from interpreter.check.blank import BLANK
from interpreter.check.bodies import functions, lookup, operators, patterns, phrases
from interpreter.check.hints import precedents
from interpreter.check.report import listing, usage
from interpreter.check.scope import Scope, unknown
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
    if fits(given, wanted):
        return _only_players(scope, single(scope, expr), wanted)
    if wanted == TRUTH and _can_be_nothing(expr):
        return ir.Op(expr.span, TRUTH, Operator.EXISTS, (expr,))
    if isinstance(wanted, ListOf) and fits(given, wanted.item):
        return _only_players(scope, wrap(single(scope, expr)), wanted)
    message = f"{describe(wanted)} is needed here, but this is {describe(given)}"
    if isinstance(wanted, Enum) and isinstance(expr, ir.Text):
        fix = scope.report.speller.slip(expr.span.text[1:-1], wanted.members)
        fix = expr.span.text[1:-1] if expr.span.text[1:-1] in wanted.members else fix
        hint = f"Write it without quotes: {fix or listing(wanted.members)}"
        return scope.fatal("wrong-type", expr.span, message, hint, fix)
    if given == KIND and (fix := lookup.thing_meant(scope, expr.span.text, wanted)):
        return scope.fatal("wrong-type", expr.span, message, f"Write: {fix}", fix)
    if wanted == NUMBER and expr.span.text in lookup.NOUGHTS:
        return scope.fatal("wrong-type", expr.span, message, "Write: 0", "0")
    hint = _way_out(expr, wanted)
    if word and not hint:
        hint = f"It is written: {usage(word)}"
        hint += precedents.kindred(scope, word, given) if isinstance(word, Verb) else ""
    return scope.fatal("wrong-type", expr.span, message, hint)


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


def _way_out(expr: ir.Expr, wanted: Type) -> str:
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
        if isinstance(named, ir.Named) and _was_printed_twice(named.definition):
            name = named.definition.name
            message = f'there are {named.definition.copies} copies of "{name}"; which one is meant?'
            hint = f'Say where to look: first(SOME_LIST where it == "{name}")'
            scope.error("several-copies", named.span, message, hint)
    return expr


def _was_printed_twice(definition: Definition) -> bool:
    """Copies that a pack adds do not count: they must not break the rules that came before."""
    printed = definition.node and definition.node.copies
    return bool(printed and printed.value > 1 and definition.copies > 1)


def listed(expr: ir.Expr) -> tuple[ir.Expr, ...]:
    """The items of a list that is written out; anything else is its own item."""
    return expr.arguments if isinstance(expr, ir.Op) and expr.name is Operator.LIST else (expr,)


def infer(scope: Scope, node: nodes.Expr, hint: Type | None) -> ir.Expr:
    """A zone stands for the list of what it holds, unless a zone is asked for."""
    expr = _infer(scope, node, hint)
    return expr if isinstance(hint, ZoneOf) else contents(scope, expr)


def contents(scope: Scope, expr: ir.Expr) -> ir.Expr:
    if not isinstance(expr.type, ZoneOf):
        return expr
    item = expr.type.item
    held = ir.Op(expr.span, ListOf(item), Operator.CONTENTS, (expr,))
    if isinstance(item, Kind) and scope.player in item.lineage:
        return _players_among(scope, held, item)  # `put` takes any thing
    return held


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
            return patterns.happened(scope, node)
    message = '"any" only belongs in the pattern of a hook'
    return scope.fatal(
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
    if node.text == BLANK:
        scope.report.blank.wanted = hint
    if not (_is_plain(node) and (isinstance(wanted, Kind) or _is_name(scope, node, wanted))):
        return text(scope, node)
    definition = scope.need_definition(node)
    return ir.Named(node.span, definition.kind, definition) if definition else unknown(node.span)


def _is_plain(node: nodes.String) -> bool:
    return all(isinstance(part, str) for part in node.parts)


def _is_name(scope: Scope, node: nodes.String, wanted: Type | None) -> bool:
    """Where either would do, what is a thing's name, or one slip from it, is not text."""
    if wanted not in (None, TRUTH, UNKNOWN):
        return False
    if scope.definitions_named(node.text) or node.text in scope.report.broken:
        return True
    names = scope.program.definitions.names(scope.author)
    return wanted is None and scope.report.speller.slip(node.text, names) is not None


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
