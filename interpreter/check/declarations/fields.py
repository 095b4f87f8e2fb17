"""Checking what fields are given: defaults, formulas, and the options after a comma."""

from interpreter.check.bodies import expressions
from interpreter.check.declarations import verbs
from interpreter.check.report import Report
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Formula, Program
from interpreter.program.operators import Function, Operator
from interpreter.program.printed import Printed, changing_fields
from interpreter.program.types import NUMBER, UNKNOWN, ListOf, Type, ZoneOf
from interpreter.syntax import nodes

OPTIONS = (
    "seen by",
    "in play",
    "dealt",
    "stacked",
    "at least",
    "at most",
    "required",
    "reads",
    "shown",
    "unshown",
)
_CONSTANT_OPERATIONS = (
    Operator.LIST,
    Operator.WRAP_THING,
    Function.COPY,
    Operator.JOIN,
    Operator.ADD,
    Operator.SUBTRACT,
    Operator.MULTIPLY,
)
_COST_OF_A_COPY = 15  # in shared lines


def _open(place: Scope, field: Field) -> Scope:
    scope = (place.at(None) if field.is_global else place).open(field.span)
    scope.reserve(len(field.parameters))
    return scope


def check_declaration(author: Scope, field: Field) -> None:
    """`author` wrote `field.node`, which may be a replacement."""
    node, place = field.node, author.at(field.kind)
    scope = _open(place, field)
    verbs.bind_parameters(scope, field, check_defaults=True)
    field.size = scope.size
    for option in node.options:
        _option(scope, field, option)
    if node.default is not None:
        field.defaults[field.kind] = formula(place, field, node.default)


def formula(place: Scope, field: Field, node: nodes.Expr) -> Formula:
    """What the thing or kind that is `place`'s home gives the field."""
    scope = _open(place, field)
    verbs.bind_parameters(scope, field, check_defaults=False)
    expr = expressions.infer(scope, node, field.type)
    if isinstance(field.type, ListOf):
        expr = _every_copy(scope.report, expr)
    if field.is_zone:
        hint = f"Put things there during play: put THING into {field.name}"
        expr = scope.fatal("not-changeable", node.span, "a zone starts empty", hint)
    elif field.is_kept_by_runtime:
        message = f'"{field.name}" is kept by the game itself'
        hint = "Rules can only read it."
        if field.name == "players":
            hint = "To say how many can play, set fewest_players and most_players."
        expr = scope.fatal("not-changeable", node.span, message, hint)
    expr = expressions.convert(scope, expr, field.type)
    is_of_a_thing = isinstance(place.home, Definition)  # see `fix_starting_values`
    if not field.derived and field.type is not UNKNOWN and not is_of_a_thing:
        _require_constant(scope, field, expr)
    return Formula(expr, scope.size)


def fix_starting_values(program: Program, scopes: dict[Definition, Scope]) -> None:
    """A thing's stored field may be worked out from those of its others that never change."""
    pending = [
        (thing, field, given)
        for thing in scopes
        for field, given in thing.settings.items()
        if not field.derived and field.type is not UNKNOWN and _variable_part(given.expr)
    ]
    changing = changing_fields(program) if pending else frozenset()
    for thing, field, given in pending:
        expr = Printed(thing, changing).folded(given.expr)
        _require_constant(scopes[thing], field, expr)
        thing.settings = {**thing.settings, field: Formula(expr, given.size)}


def _every_copy(report: Report, expr: ir.Expr) -> ir.Expr:
    """In a list field, a quoted name stands for all of its copies."""
    listed = expressions.listed(expr)
    if not any(isinstance(item, ir.Named) for item in listed):
        return expr
    items: list[ir.Expr] = []
    for item in listed:
        if not isinstance(item, ir.Named):
            items.append(item)
            continue
        report.count_copies(_COST_OF_A_COPY * item.definition.copies, item.span)
        for number in range(1, item.definition.copies + 1):
            nth = ir.Const(item.span, NUMBER, number)
            items.append(ir.Op(item.span, item.type, Function.COPY, (item, nth)))
    type_ = expr.type if isinstance(expr.type, ListOf) else ListOf(expr.type)
    return ir.Op(expr.span, type_, Operator.LIST, tuple(items))


def _variable_part(expr: ir.Expr) -> ir.Node | None:
    for node in ir.walk(expr):
        is_fixed = isinstance(node, ir.Const | ir.Empty | ir.Named | ir.Text)
        if not (is_fixed or (isinstance(node, ir.Op) and node.name in _CONSTANT_OPERATIONS)):
            return node
    return None


def _require_constant(scope: Scope, field: Field, expr: ir.Expr) -> None:
    if node := _variable_part(expr):
        message = f'"{field.name}" is stored, so it cannot depend on the state of the game'
        hint = f"Give it a fixed start, and add a line: modify {field.name} to ..."
        if not field.is_global:
            hint += '\nFor that to work out of play too, put it under "while yes:".'
        scope.fatal("not-constant", node.span, message, hint)


def _option(scope: Scope, field: Field, option: nodes.Option) -> None:
    name, value = option.name, option.value
    problem = _applies_only_to(field, name)
    if name not in OPTIONS:
        hint = f"After a comma, a field takes: {', '.join(OPTIONS)}"
        scope.report.unknown(option.span, name, f'"{name}" is not an option', OPTIONS, hint)
    elif problem:
        scope.fatal(
            "misplaced", option.span, f'"{name}" only applies to {problem}', "Leave it out."
        )
    elif value is None:
        setattr(field, name.replace(" ", "_"), True)
    elif isinstance(value, nodes.String) and name == "reads":
        field.reads = verbs.wording(scope, value)
    elif name != "seen by":
        setattr(field, name.replace(" ", "_"), _own_formula(scope, value, NUMBER))
    elif isinstance(value, nodes.Name) and value.text == "nobody":
        field.face_down = True
    else:
        field.seen_by = _own_formula(scope, value, ListOf(scope.player))


def _applies_only_to(field: Field, option: str) -> str:
    """What the option applies to, if this field is not that."""
    if field.type == UNKNOWN:
        return ""
    if option in ("in play", "dealt", "stacked") and not field.is_zone:
        return "a zone"
    if option in ("at least", "at most") and field.type != NUMBER:
        return "a number"
    if option in ("seen by", "unshown") and field.derived:
        return "a stored field or a zone"
    if option == "shown" and field.parameters:
        return "a value with no arguments"
    if option == "shown" and field.derived and isinstance(field.type, ZoneOf):
        return "a zone itself, and not a value that gives one"
    if (option == "shown" and field.unshown) or (option == "unshown" and field.shown):
        return f'a field that is not "{"unshown" if field.unshown else "shown"}"'
    if option == "required" and (field.is_zone or field.is_global):
        return "a field of a kind"
    return ""


def _own_formula(scope: Scope, node: nodes.Expr, type_: Type) -> Formula:
    expr = expressions.expect(scope, node, type_)
    return Formula(expr, scope.size)
