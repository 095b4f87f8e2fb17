"""Checking statements."""

from typing import Final, assert_never

from interpreter.check import hiding
from interpreter.check.bodies import (
    assignments,
    choices,
    expressions,
    groups,
    inference,
    phrases,
)
from interpreter.check.scope import EntryPoints, Scope
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, TRUTH, UNKNOWN, ListOf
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


ENTRY_POINTS: Final = EntryPoints(inference.expression, block)


def _statement(scope: Scope, node: nodes.Statement) -> ir.Statement | None:
    span = node.span
    match node:
        case nodes.Do():
            return phrases.call(scope, node.phrase)
        case nodes.Let():
            value = expressions.value(scope, node.value, hiding.constant_hint(scope, node.value))
            slot = scope.introduce(node.name, value.type)
            if isinstance(value, ir.Local) and value.slot in scope.dice:
                scope.dice[slot] = scope.dice[value.slot]
            return ir.SetLocal(span, slot, value)
        case nodes.Assign():
            return assignments.assign(scope, node)
        case nodes.If():
            test = expressions.expect(scope, node.condition, TRUTH)
            return ir.If(span, test, block(scope, node.then), block(scope, node.otherwise))
        case nodes.ForEach():
            items, item_type = expressions.items(scope, node.items)
            with scope.nested():
                slot = choices.bind_item(scope, node.name, item_type)
                return ir.ForEach(span, slot, items, _body(scope, node.body))
        case nodes.Repeat(times=times) if times is not None:
            ends = ir.Const(span, NUMBER, 1), expressions.expect(scope, times, NUMBER)
            rounds = ir.Op(times.span, ListOf(NUMBER), Operator.RANGE, ends)
            return ir.ForEach(span, scope.reserve(), rounds, _body(scope, node.body))
        case nodes.Repeat():
            going = expressions.condition(scope, node.condition) if node.condition else None
            return ir.Repeat(span, going, _body(scope, node.body))
        case nodes.Require():
            test = expressions.expect(scope, node.condition, TRUTH)
            return ir.Require(span, test, choices.wording(scope, node.reason))
        case nodes.Stop():
            return _stop(scope, node)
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
        case nodes.Given() | nodes.Expect() | nodes.Rolls() | nodes.Answers():
            return _test_statement(scope, node)
        case _:
            assert_never(node)


def _body(scope: Scope, written: nodes.Block, *, in_loop: bool = True) -> ir.Block:
    around, scope.in_loop = scope.in_loop, in_loop
    checked = block(scope, written)
    scope.in_loop = around
    return checked


def _stop(scope: Scope, node: nodes.Stop) -> ir.Statement:
    """An author's own verb called "loop" keeps its meaning."""
    word = node.verb
    if word is None:
        return ir.Stop(node.span, None)
    if word.text != "loop" or scope.program.verbs.nearest(word.text, scope.author):
        return ir.Stop(node.span, phrases.need_verb(scope, word))
    if not scope.in_loop:
        hint = 'It belongs under "for each" or "repeat". To end the whole ability, write: stop'
        scope.fatal("misplaced", node.span, "there is no loop to leave here", hint)
    return ir.Stop(node.span, None, leaves_loop=scope.in_loop)


def _test_statement(
    scope: Scope, node: nodes.Given | nodes.Expect | nodes.Rolls | nodes.Answers
) -> ir.Statement | None:
    span = node.span
    if not scope.author.in_tests:
        hint = 'Put it under: test "What it shows":'
        if isinstance(node, nodes.Expect):
            hint = 'To stop unless something holds, use "require".'
        scope.fatal("test-only", span, "this line can only be used in a test", hint)
        return None
    match node:
        case nodes.Given():
            return ir.Given(span, _body(scope, node.body, in_loop=False))
        case nodes.Expect():
            return ir.Expect(span, expressions.expect(scope, node.condition, TRUTH))
        case nodes.Rolls():
            return ir.Rolls(span, node.results)
    answers = tuple(_answer(scope, answer) for answer in node.answers)
    return ir.Answers(span, expressions.expect(scope, node.player, scope.player), answers)


def _answer(scope: Scope, node: nodes.Expr) -> ir.Expr:
    """A thing, a number, or the start of an option's text."""
    if isinstance(node, nodes.String) and not scope.definitions_named(node.text):
        return expressions.text(scope, node)
    return expressions.infer(scope, node, hiding.constant_hint(scope, node))


def _give(scope: Scope, node: nodes.Give) -> ir.Statement | None:
    verb = scope.verb or scope.replacing
    if verb is None and scope.in_unknown_event:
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
