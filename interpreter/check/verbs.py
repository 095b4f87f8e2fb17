"""Checking the inside of verbs: defaults, notes and bodies."""

from interpreter.check import expressions, ir, statements
from interpreter.check.model import Field, Note, Program, Verb
from interpreter.check.report import Report
from interpreter.check.scope import Scope, Variable, unknown

_FIXED = "It is given by whoever uses the word. Copy it first: let x = ..."


def bind_parameters(scope: Scope, word: Verb | Field, *, check_defaults: bool) -> None:
    """Name the parameters, whose slots are already reserved. A default sees those before it."""
    pairs = zip(word.parameters, word.node.parameters, strict=True)
    for slot, (parameter, node) in enumerate(pairs, ir.FIRST_LOCAL):
        if check_defaults and node.default is not None:
            parameter.default = expressions.expect(scope, node.default, parameter.type)
        scope.bind(node.name, parameter.type, _FIXED, slot)


def _open(program: Program, report: Report, verb: Verb, *, first_time: bool) -> Scope:
    scope = Scope.open(program, report, verb.body_author, verb.span)
    scope.verb, scope.size = verb, verb.size
    scope.variables["origin"] = Variable("origin", verb.span, ir.ORIGIN, scope.thing, _FIXED)
    bind_parameters(scope, verb, check_defaults=first_time)
    for at, node in enumerate(verb.node.notes):
        if first_time:
            value = expressions.value(scope, node.value)
            verb.notes[at] = Note(node.name.text, node.name.span, value)
        slot = ir.FIRST_LOCAL + len(verb.parameters) + at
        scope.bind(node.name, verb.notes[at].value.type, _FIXED, slot)
    return scope


def header(program: Program, report: Report, verb: Verb) -> None:
    """Check defaults and notes, once. Patterns ask for this, as they need the notes' types."""
    if verb.size > ir.FIRST_LOCAL:
        return
    verb.notes = [Note(one.name.text, one.name.span, unknown(one.span)) for one in verb.node.notes]
    verb.size = verb.result_slot + 1
    verb.size = _open(program, report, verb, first_time=True).size


def body(program: Program, report: Report, verb: Verb) -> None:
    header(program, report, verb)
    scope = _open(program, report, verb, first_time=False)
    if verb.node.ordered_by is not None:
        verb.ordered_by = expressions.expect(scope, verb.node.ordered_by, scope.player)
    if verb.node.reads is not None:
        expressions.text(scope, verb.node.reads)
    verb.body = statements.block(scope, verb.node.body)
    verb.size = scope.size
