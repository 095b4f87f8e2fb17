"""Steps for `you` in the verbs that start a game, where nobody is `you` yet."""

from collections.abc import Iterator

from interpreter.check.lints.analysis import Analysis, with_callers
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Verb

_RUN_BY_NOBODY = ("set_up", "take_turns")
_HINT = "Name the player who acts, like this:\n  for each you in players:\n    STEPS"


def check(analysis: Analysis, report: Report) -> None:
    using_you = _verbs_that_use_you(analysis)
    for verb in using_you:
        if verb.name in _RUN_BY_NOBODY:
            passed = (call for call in _calls_for_you(verb) if call.verb in using_you)
            first = min((*_uses_of_you(verb), *passed), key=lambda node: node.span[1:])
            message = f'this is for "you", but nobody is "you" in {verb.name}, so it does nothing'
            report.warning("unsaid-player", first.span, message, _HINT)


def _verbs_that_use_you(analysis: Analysis) -> set[Verb]:
    callers: dict[Verb, set[Verb]] = {}
    for verb in analysis.program.verbs:
        for call in _calls_for_you(verb):
            callers.setdefault(call.verb, set()).add(verb)
    users = (verb for verb in analysis.program.verbs if any(_uses_of_you(verb)))
    return with_callers(users, callers)


def _is_you(expr: ir.Expr | None, slot: int) -> bool:
    return isinstance(expr, ir.Local) and expr.slot == slot


def _uses_of_you(verb: Verb) -> Iterator[ir.Node]:
    """Questions for them, and their fields being changed or their zones used."""
    for node in ir.walk(*verb.body):
        match node:
            case ir.Question(chooser=player) | ir.SetField(subject=player):
                if _is_you(player, verb.you_slot):
                    yield node
            case ir.Read() if node.field.is_zone and _is_you(node.subject, verb.you_slot):
                yield node


def _calls_for_you(verb: Verb) -> Iterator[ir.Call]:
    """The steps that hand its own `you` on."""
    for call in ir.walk(*verb.body):
        if isinstance(call, ir.Call) and _is_you(_actor_of(call), verb.you_slot):
            yield call


def _actor_of(call: ir.Call) -> ir.Expr | None:
    for parameter, argument in zip(call.verb.parameters, call.arguments, strict=True):
        if parameter.name == "you":
            return argument or (call.you if _is_you(parameter.default, ir.YOU) else None)
    return call.you
