"""Patterns that no event can match."""

from collections import defaultdict
from functools import cache

from interpreter.check import ir
from interpreter.check.lints.survey import (
    Survey,
    equality,
    possible_values,
    report_absent,
)
from interpreter.check.model import Hook, Verb
from interpreter.check.report import Report
from interpreter.check.types import TEXT, Enum
from interpreter.check.whole import ENTRY_VERBS


def check(survey: Survey, report: Report) -> None:
    changes = _changed_arguments(survey)

    @cache
    def arguments(verb: Verb, at: int) -> set[object] | None:
        default = verb.parameters[at].default
        given = [call.arguments[at] or default for call in survey.calls[verb]]
        return possible_values([*given, *changes[verb, at]])

    for pattern in survey.every(ir.Pattern):
        verb = pattern.verb
        if verb.name in (*ENTRY_VERBS, "win") or not survey.is_whole(pattern.span):
            continue
        if not survey.calls[verb]:
            message = f'this waits for "{verb.name}", but nothing ever does that'
            hint = f'Wait for another verb, or write a card or rule with a "{verb.name}" step.'
            report.warning("never-triggers", pattern.span, message, hint)
            continue
        for subject, constant, value in filter(None, map(equality, ir.conjuncts(pattern.test))):
            at = subject.slot - pattern.base - 1 if isinstance(subject, ir.Local) else -1
            is_word = subject.type is TEXT or isinstance(subject.type, Enum)
            if not (is_word and 0 <= at < len(verb.parameters)):
                continue
            if (possible := arguments(verb, at)) is not None and value not in possible:
                name = verb.parameters[at].name
                message = f'no "{verb.name}" ever has {constant.span.text} as its {name}'
                report_absent(report, "never-triggers", constant, message, possible)


def _changed_arguments(survey: Survey) -> dict[tuple[Verb, int], list[ir.Expr]]:
    """What `before` hooks and its own body assign to each argument of each verb."""
    changes: dict[tuple[Verb, int], list[ir.Expr]] = defaultdict(list)
    for verb in survey.program.verbs:
        for node in ir.walk(*verb.body):
            if isinstance(node, ir.SetLocal):
                changes[verb, node.slot - ir.FIRST_LOCAL].append(node.value)
    for hook in survey.program.abilities:
        if isinstance(hook, Hook) and hook.stage == "before":
            for node in ir.walk(*hook.body):
                if isinstance(node, ir.SetLocal) and node.event_slot is not None:
                    changes[hook.pattern.verb, node.event_slot - ir.FIRST_LOCAL].append(node.value)
    return changes
