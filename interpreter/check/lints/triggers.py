"""Patterns that no event can match."""

from collections import defaultdict
from functools import cache

from interpreter.check.final_checks import ENTRY_VERBS
from interpreter.check.lints.analysis import Analysis, equality, possible_values, report_absent
from interpreter.check.report import Report, listing
from interpreter.program import ir
from interpreter.program.model import Definition, Hook, Verb
from interpreter.program.types import TEXT, Enum, Kind, describe


def check(analysis: Analysis, report: Report) -> None:
    _check_own_kinds(analysis, report)
    changes = _changed_arguments(analysis)

    @cache
    def arguments(verb: Verb, at: int) -> set[object] | None:
        default = verb.parameters[at].default
        given = [call.arguments[at] or default for call in analysis.calls[verb]]
        return possible_values([*given, *changes[verb, at]])

    for pattern in analysis.every(ir.Pattern):
        verb = pattern.verb
        is_run_by_game = verb.name in ENTRY_VERBS or (
            verb.is_builtin and verb.name in ("win", "finish_ability")
        )
        if is_run_by_game or not analysis.is_whole(pattern.span):
            continue
        if not analysis.calls[verb]:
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


def _check_own_kinds(analysis: Analysis, report: Report) -> None:
    """`this` stands where the verb takes another kind of thing."""
    if (reached := analysis.recast_kinds) is None:
        return
    for hook in analysis.program.abilities:
        if not (isinstance(hook, Hook) and isinstance(hook.home, Definition)):
            continue
        pattern, kind = hook.pattern, hook.home.kind
        if pattern.own_parameter is None:
            continue
        wanted = pattern.verb.parameters[pattern.own_parameter].type
        if isinstance(wanted, Kind) and wanted not in kind.lineage and wanted not in reached:
            name = pattern.verb.name
            message = f'"{name}" takes {describe(wanted)} here, and this is {describe(kind)}'
            takers = (verb.name for verb in analysis.calls if _is_done_to(verb, kind))
            hint = f"It can wait for: {listing(sorted(takers)) or 'no verb of this game'}"
            report.warning("never-triggers", pattern.span, message, hint)


def _is_done_to(verb: Verb, kind: Kind) -> bool:
    """Verbs that take any thing at all are left out."""
    direct = next((one.type for one in verb.parameters if one.preposition is None), None)
    return isinstance(direct, Kind) and direct.parent is not None and direct in kind.lineage


def _changed_arguments(analysis: Analysis) -> dict[tuple[Verb, int], list[ir.Expr]]:
    """What `before` hooks and its own body assign to each argument of each verb."""
    changes: dict[tuple[Verb, int], list[ir.Expr]] = defaultdict(list)
    for verb in analysis.program.verbs:
        for node in ir.walk(*verb.body):
            if isinstance(node, ir.SetLocal):
                changes[verb, node.slot - ir.FIRST_LOCAL].append(node.value)
    for hook in analysis.program.abilities:
        if isinstance(hook, Hook) and hook.stage == "before":
            for node in ir.walk(*hook.body):
                if isinstance(node, ir.SetLocal) and node.event_slot is not None:
                    changes[hook.pattern.verb, node.event_slot - ir.FIRST_LOCAL].append(node.value)
    return changes
