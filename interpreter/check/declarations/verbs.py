"""Checking the inside of verbs: defaults, notes and bodies."""

from interpreter.check import hiding
from interpreter.check.bodies import expressions
from interpreter.check.scope import Scope, Variable, unknown
from interpreter.program import ir
from interpreter.program.model import Field, Note, Verb
from interpreter.syntax import nodes

_FIXED = "It is settled as the event begins. Copy it first: let x = ..."
_ROLES = ("event", "result")


def wording(scope: Scope, node: nodes.String) -> ir.Text:
    """The text of a `reads`. Derived card text is English, so it is not listed for translators."""
    listed = len(scope.program.texts)
    with scope.hoisting(None):
        text = expressions.text(scope, node)
    del scope.program.texts[listed:]
    return text


def bind_parameters(scope: Scope, word: Verb | Field, *, check_defaults: bool) -> None:
    """Name the parameters, whose slots are already reserved. A default sees those before it."""
    pairs = zip(word.parameters, word.node.parameters, strict=True)
    for slot, (parameter, node) in enumerate(pairs, ir.FIRST_LOCAL):
        if check_defaults and node.default is not None:
            parameter.default = expressions.expect(scope, node.default, parameter.type)
        scope.bind(node.name, parameter.type, _FIXED if parameter.name == "you" else None, slot)
        if check_defaults and parameter.type is scope.player:
            scope.note_possible_typo(node.name, ["you"])


def _open(root: Scope, verb: Verb, *, is_header: bool) -> Scope:
    scope = root.at(None, verb.body_author).open(verb.span)
    scope.verb, scope.size, scope.sees_notes = verb, verb.size, not is_header
    scope.variables["origin"] = Variable("origin", verb.span, ir.ORIGIN, scope.thing, _FIXED)
    bind_parameters(scope, verb, check_defaults=is_header)
    for at, node in enumerate(verb.node.notes):
        if is_header:
            if (earlier := scope.variables.get(node.name.text)) and not scope.report.stored:
                scope.report.duplicate(node.name.span, earlier)
            value = expressions.value(scope, node.value, hiding.constant_hint(scope, node.value))
            verb.notes[at] = Note(node.name.text, node.name.span, value)
            scope.program.locals.append(verb.notes[at])
        slot = ir.FIRST_LOCAL + len(verb.parameters) + at
        scope.bind(node.name, verb.notes[at].value.type, _FIXED, slot)
    return scope


def reserve_event_slots(verb: Verb) -> None:
    """Fix the width of the verb's event, which any pattern may need before its notes are typed."""
    verb.notes = [Note(one.name.text, one.name.span, unknown(one.span)) for one in verb.node.notes]
    verb.size = verb.result_slot + 1


def header(root: Scope, verb: Verb) -> None:
    """Check defaults and notes. Patterns in them cannot read notes, so any order will do."""
    verb.size = _open(root, verb, is_header=True).size


def body(root: Scope, verb: Verb) -> None:
    scope = _open(root, verb, is_header=False)
    if verb.node.ordered_by is not None:
        verb.ordered_by = expressions.expect(scope, verb.node.ordered_by, scope.player)
    for line in verb.node.reads:
        if line.role and line.role.text not in _ROLES:
            message = 'a verb is worded "as event" or "as result"'
            scope.report.unknown(line.role.span, line.role.text, message, _ROLES)
        verb.reads[line.role.text if line.role else "step"] = wording(scope, line.text)
    verb.body = scope.block(verb.node.body)
    verb.size = scope.size
