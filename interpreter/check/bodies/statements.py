"""Checking statements."""

from interpreter.check import hiding
from interpreter.check.bodies import choices, expressions, lookup, operators, phrases
from interpreter.check.declarations import groups
from interpreter.check.report import listing
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, TRUTH, UNKNOWN, ListOf, ZoneOf, item_of
from interpreter.syntax import nodes


def block(scope: Scope, written: nodes.Block) -> ir.Block:
    checked: list[ir.Statement] = []
    with scope.nested(), scope.hoisting(checked):
        for node in written:
            # Dice and verbs inside the statement are appended while it is being checked.
            statement = _statement(scope, node)
            if statement is not None:
                checked.append(statement)
    return tuple(checked)


def _statement(scope: Scope, node: nodes.Statement) -> ir.Statement | None:
    span = node.span
    match node:
        case nodes.Do():
            return phrases.call(scope, node.phrase)
        case nodes.Let():
            value = expressions.value(scope, node.value, hiding.constant_hint(scope, node.value))
            return ir.SetLocal(span, scope.introduce(node.name, value.type), value)
        case nodes.Assign():
            return _assign(scope, node)
        case nodes.If():
            test = expressions.expect(scope, node.condition, TRUTH)
            return ir.If(span, test, block(scope, node.then), block(scope, node.otherwise))
        case nodes.ForEach():
            items, item_type = expressions.items(scope, node.items)
            with scope.nested():
                slot = choices.bind_item(scope, node.name, item_type)
                return ir.ForEach(span, slot, items, block(scope, node.body))
        case nodes.Repeat(times=times) if times is not None:
            ends = ir.Const(span, NUMBER, 1), expressions.expect(scope, times, NUMBER)
            rounds = ir.Op(times.span, ListOf(NUMBER), Operator.RANGE, ends)
            return ir.ForEach(span, scope.reserve(), rounds, block(scope, node.body))
        case nodes.Repeat():
            going = expressions.condition(scope, node.condition) if node.condition else None
            return ir.Repeat(span, going, block(scope, node.body))
        case nodes.Require():
            test = expressions.expect(scope, node.condition, TRUTH)
            return ir.Require(span, test, choices.wording(scope, node.reason))
        case nodes.Stop():
            return ir.Stop(span, phrases.need_verb(scope, node.verb) if node.verb else None)
        case nodes.Give():
            return _give(scope, node)
        case nodes.Say():
            players = ListOf(scope.player)
            audience = expressions.expect(scope, node.audience, players) if node.audience else None
            return ir.Say(span, expressions.text(scope, node.message), audience)
        case nodes.Resolve():
            return _resolve(scope, node)
        case nodes.Choose():
            return choices.choose(scope, node)
        case nodes.May():
            return choices.may(scope, node)
        case nodes.Menu():
            return choices.menu(scope, node)
        case nodes.Until() | nodes.During() | nodes.Delayed():
            return groups.lasting(scope, node)
        case nodes.Pass():
            return None
    return _test_statement(scope, node)


def _test_statement(scope: Scope, node: nodes.Statement) -> ir.Statement | None:
    span = node.span
    if not scope.author.in_tests:
        hint = 'Put it under: test "What it shows":'
        if isinstance(node, nodes.Expect):
            hint = 'To stop unless something holds, use "require".'
        scope.fatal("test-only", span, "this line can only be used in a test", hint)
        return None
    match node:
        case nodes.Given():
            return ir.Given(span, block(scope, node.body))
        case nodes.Expect():
            return ir.Expect(span, expressions.expect(scope, node.condition, TRUTH))
        case nodes.Rolls():
            return ir.Rolls(span, node.results)
    assert isinstance(node, nodes.Answers)
    answers = tuple(_answer(scope, answer) for answer in node.answers)
    return ir.Answers(span, expressions.expect(scope, node.player, scope.player), answers)


def _answer(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """A thing, a number, or the start of an option's text."""
    if isinstance(node, nodes.String) and not scope.definitions_named(node.text):
        return expressions.text(scope, node)
    return expressions.infer(scope, node, hiding.constant_hint(scope, node))


def _give(scope: Scope, node: nodes.Give) -> ir.Statement | None:
    verb = scope.verb or scope.replacing
    if verb is None and scope.is_adrift:
        expressions.infer(scope, node.value, UNKNOWN)
        return None
    if verb is None or verb.result is None:
        hint = 'Only a verb declared with "gives", or an "instead of" for one, has a result.'
        scope.fatal("misplaced", node.span, "there is no result to give here", hint)
        return None
    value = expressions.expect(scope, node.value, verb.result)
    return ir.Give(node.span, verb, value, from_hook=scope.verb is None)


def _resolve(scope: Scope, node: nodes.Resolve) -> ir.Statement | None:
    subject = expressions.expect(scope, node.subject, scope.thing)
    if scope.verb is None:
        hint = 'It runs a thing\'s "on VERB:" part for the verb that it is written in.'
        scope.fatal("misplaced", node.span, '"resolve" only belongs in a verb', hint)
        return None
    if subject.type not in scope.verb.resolves:
        scope.verb.resolves.append(subject.type)
    return ir.Resolve(node.span, scope.verb, subject)


def _assign(scope: Scope, node: nodes.Assign) -> ir.Statement | None:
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
    if sign := node.operator[:-1]:
        combine = operators.combination(scope, span, variable.type, sign)
        value = ir.Op(span, variable.type, combine, (scope.local(name.text, span), value))
    return ir.SetLocal(span, variable.slot, value, is_new=False, event_slot=variable.event_slot)
