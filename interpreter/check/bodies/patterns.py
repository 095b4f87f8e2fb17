"""Checking patterns: phrases that match events, in hooks and in `happened`."""

from collections.abc import Iterator
from itertools import chain

from interpreter.check import hiding
from interpreter.check.bodies import expressions, operators
from interpreter.check.bodies.phrases import check_unresolved, match_arguments, need_verb
from interpreter.check.scope import Scope, Variable, unknown
from interpreter.program import ir
from interpreter.program.model import Field, Verb
from interpreter.program.operators import Operator
from interpreter.program.types import (
    KIND,
    TRUTH,
    UNKNOWN,
    Kind,
    Type,
)
from interpreter.syntax import nodes
from interpreter.syntax.source import Span

_FROM_EVENT = 'Only a "before" hook can change an argument of its event.'
_ALREADY_OVER = 'The event is over. To change it, write "before", and change one of its arguments.'


def happened(scope: Scope, node: nodes.Happened) -> ir.Expr:
    was_unknown = scope.in_unknown_event
    with scope.nested():
        event = pattern(scope, node.pattern)
    with scope.nested():
        since = pattern(scope, node.since) if node.since else None
    scope.in_unknown_event = was_unknown
    for asked in filter(None, (event, since)):
        asked.verb.recalled = True
    return ir.Happened(node.span, TRUTH, event, since) if event else unknown(node.span)


def open_event(scope: Scope, verb: Verb, span: Span, *, with_result: bool = False) -> int:
    """Make room for a copy of an event, and name its origin, notes and result."""
    scope.report.count_copies(len(verb.notes), span)
    base = scope.reserve(verb.event_width)
    named = [Variable("origin", span, base, scope.thing, _FROM_EVENT)]
    notes = verb.notes if scope.sees_notes else ()
    for slot, note in enumerate(notes, base + 1 + len(verb.parameters)):
        fixed = _ALREADY_OVER if note.name == "result" else _FROM_EVENT
        named.append(Variable(note.name, note.span, slot, note.value.type, fixed))
    if with_result and verb.result:
        slot = base + verb.event_width - 1
        named.append(Variable("result", span, slot, verb.result, _ALREADY_OVER))
    scope.variables.update({one.name: one for one in named})
    return base


def pattern(scope: Scope, node: nodes.Pattern, stage: str = "") -> ir.Pattern | None:
    """Check a pattern, leaving the names that it binds in scope."""
    verb = need_verb(scope, node.phrase.word)
    if verb is None:
        with scope.hoisting(None):
            check_unresolved(scope, node.phrase, is_pattern=True)
        if node.condition:
            expressions.condition(scope, node.condition)
        return None
    base = open_event(scope, verb, node.span, with_result=stage == "after")
    tests = argument_tests(scope, node.phrase, verb, base + 1, changeable=stage == "before")
    if node.condition:
        tests.append(expressions.condition(scope, node.condition))
    own = next((at for test in tests if (at := _slot_equal_to_this(test)) is not None), None)
    is_argument = own is not None and base < own <= base + len(verb.parameters)
    own_parameter = own - base - 1 if own is not None and is_argument else None
    return ir.Pattern(node.span, verb, base, ir.all_of(tests), own_parameter)


def _slot_equal_to_this(test: ir.Expr) -> int | None:
    match test:
        case ir.Op(name=Operator.EQUAL, arguments=(ir.Local(slot=ir.THIS), ir.Local() as argument)):
            return argument.slot
    return None


def argument_tests(
    scope: Scope, node: nodes.Phrase, word: Verb | Field, first_slot: int, *, changeable: bool
) -> list[ir.Expr]:
    given = match_arguments(scope, node, word)
    if given is None:
        check_unresolved(scope, node, is_pattern=True)
        return []
    tests: list[ir.Expr] = []
    binders: dict[int, tuple[nodes.Name, Type]] = {}
    for at, (parameter, argument) in enumerate(zip(word.parameters, given, strict=True)):
        if argument is None:
            continue
        actual = ir.Local(argument.span, parameter.type, first_slot + at)
        if not isinstance(argument, nodes.Binder):
            with scope.hoisting(None):
                wanted = expressions.infer(scope, argument, parameter.type)
            tests.append(_argument_test(scope, actual, wanted))
            continue
        type_ = parameter.type
        kind = scope.find_kind(argument.name) if isinstance(type_, Kind) else None
        kind = kind if kind and hiding.narrows_pattern(kind) else None
        if kind and isinstance(type_, Kind) and kind not in type_.lineage:
            operators.could_equal(scope, argument.span, type_, kind)
            tests.append(
                ir.Op(
                    argument.span, TRUTH, Operator.IS, (actual, ir.Const(argument.span, KIND, kind))
                )
            )
            type_ = kind
        binders[at] = argument.name, type_
    for at, (name, type_) in binders.items():
        fixed = None if changeable else _FROM_EVENT
        scope.bind(name, type_, fixed, first_slot + at, ir.FIRST_LOCAL + at)
        is_plain = name.text != word.parameters[at].name and not scope.program.types.named(
            name.text
        )
        if is_plain and isinstance(type_, Kind):
            scope.note_possible_typo(name, chain(["you"], _narrowing_kinds(scope)))
    return tests


def _argument_test(scope: Scope, actual: ir.Expr, wanted: ir.Expr) -> ir.Expr:
    if wanted.type == KIND and actual.type not in (KIND, UNKNOWN):
        fix = f"any {wanted.span.text}"
        message = f'"{wanted.span.text}" is a kind, not one thing'
        return scope.fatal("wrong-type", wanted.span, message, f"Write: {fix}", fix)
    return operators.matches(scope, actual, wanted)


def _narrowing_kinds(scope: Scope) -> Iterator[str]:
    for kind in scope.program.types.visible(scope.author):
        if isinstance(kind, Kind) and hiding.narrows_pattern(kind):
            yield kind.name
