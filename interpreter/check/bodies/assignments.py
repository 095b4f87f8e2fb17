"""Checking `=`, `+=` and `-=`, and what they or a modifier are aimed at."""

from interpreter.check import hiding
from interpreter.check.bodies import expressions, lookup, operators
from interpreter.check.report import listing
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.types import UNKNOWN, ListOf, ZoneOf, item_of
from interpreter.syntax import nodes


def assign(scope: Scope, node: nodes.Assign) -> ir.Statement | None:
    target, span = node.target, node.span
    if isinstance(target, nodes.Name) and target.text in scope.variables:
        return _assign_local(scope, node, target)
    found = field_target(scope, target)
    if found is None or not _is_writable(scope, found[0], node):
        expressions.infer(scope, node.value, UNKNOWN)
        return None
    field, subject = found
    subject = subject and expressions.single(scope, subject)
    value = expressions.expect(scope, node.value, field.type)
    sign = node.operator[:-1]
    combine = operators.combination(scope, span, field.type, sign) if sign else None
    if subject is None or not isinstance(subject.type, ListOf):
        return ir.SetField(span, field, subject, value, combine)
    item = ir.Local(subject.span, subject.type.item, scope.reserve())
    return ir.ForEach(span, item.slot, subject, (ir.SetField(span, field, item, value, combine),))


def field_target(scope: Scope, target: nodes.Expr) -> tuple[Field, ir.Expr | None] | None:
    """The field that an assignment or a modifier is aimed at, and whose it is."""
    if isinstance(target, nodes.Member):
        subject = lookup.subject(scope, target.subject)
        field = lookup.field_of(scope, item_of(subject.type) or UNKNOWN, target.name)
        return (field, subject) if field else None
    is_word = isinstance(target, nodes.Name) and target.text not in scope.variables
    if isinstance(target, nodes.Name) and is_word:
        field = lookup.bare_field(scope, target, hiding.own_field(scope, target.text))
        if field:
            return field, None if field.kind.name == "game" else scope.local("this", target.span)
    if isinstance(target, nodes.Name) and is_word and scope.program.verbs.named(target.text):
        fields = scope.program.fields.visible(scope.author)
        similar = listing(one.name for one in fields if target.text in one.name.split("_"))
        hint = f"Fields with that word: {similar}" if similar else "Name a field: THING.FIELD"
        message = f'"{target.text}" is a verb, and only a field or value can be changed'
        scope.fatal("not-changeable", target.span, message, hint)
    elif expressions.infer(scope, target, None).type != UNKNOWN:
        hint = "Name a field, as in: THING.FIELD"
        scope.fatal("not-changeable", target.span, "this cannot be changed", hint)
    return None


def _is_writable(scope: Scope, field: Field, node: nodes.Assign) -> bool:
    target = node.target
    if field.derived:
        why = "is worked out each time it is read"
        change = {"+=": "by +", "-=": "by -"}.get(node.operator, "to ") + node.value.span.text
        modifier = f"modify {target.span.text} {change}"
        hint = f"For as long as this is in play, write outside any ability: {modifier}\n"
        hint += f"For a while, write here: until EVENT: {modifier}"
    elif isinstance(field.type, ZoneOf):
        why, hint = "is a zone", f"Move things with: put THING into {target.span.text}"
    elif field.is_kept_by_runtime:
        why, hint = "is kept by the game itself", "Rules can only read it."
    else:
        return True
    message = f'"{field.name}" {why}, so it cannot be assigned to'
    scope.fatal("not-changeable", target.span, message, hint)
    return False


def _assign_local(scope: Scope, node: nodes.Assign, name: nodes.Name) -> ir.Statement | None:
    variable, span = scope.variables[name.text], node.span
    scope.refer(name.span, variable)
    fixed = variable.fixed
    if variable.slot < scope.captured:
        fixed = fixed or "A lasting effect keeps a copy of it. Keep the value in a field instead."
    if fixed:
        scope.fatal("not-changeable", name.span, f'"{name.text}" cannot be changed here', fixed)
        expressions.infer(scope, node.value, UNKNOWN)
        return None
    value = expressions.expect(scope, node.value, variable.type)
    scope.dice.pop(variable.slot, None)
    if sign := node.operator[:-1]:
        combine = operators.combination(scope, span, variable.type, sign)
        value = ir.Op(span, variable.type, combine, (scope.local(name.text, span), value))
    return ir.SetLocal(span, variable.slot, value, is_new=False, event_slot=variable.event_slot)
