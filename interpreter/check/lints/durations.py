"""Lasting effects that end before they can matter, or act on a card that may have moved on."""

from __future__ import annotations

from interpreter.check.lints.analysis import Analysis
from interpreter.check.lints.timing import Timing, slot_of
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Hook, Modifier, Part, Verb


def check(analysis: Analysis, report: Report) -> None:
    timing = Timing(analysis, report)
    for ability in analysis.program.abilities:
        if not (ability.author.pack.is_added and isinstance(ability, Hook | Part)):
            continue
        steps = list(ir.statements_in(ability.body))
        chosen = {step.slot for step in steps if isinstance(step, ir.Choose)}
        for effect in (step for step in steps if isinstance(step, ir.Lasting)):
            for inner in effect.abilities:
                if isinstance(inner, Modifier) and effect.ending is not None:
                    _check_ending(inner, effect.ending.pattern, report)
                elif isinstance(inner, Hook) and inner.fires_once:
                    _check_later_steps(inner, chosen, timing, report)


def _check_ending(modifier: Modifier, ending: ir.Pattern, report: Report) -> None:
    """`until` ends as its event begins, which is before that event works out its own values."""
    verb, field = ending.verb, modifier.field
    if not (field.derived and field.parameters and _works_out(verb, modifier)):
        return
    message = f'this ends as "{verb.name}" begins, before it works out the {field.name}'
    hint = (
        'To change the next one only, let the effect last longer, and end the "modify" line with:\n'
        f"if not happened ({ending.span.text} since play this)"
    )
    report.warning(
        "ends-too-soon", ending.span, message, hint, [(modifier.span, "so this misses it")]
    )


def _works_out(verb: Verb, modifier: Modifier) -> bool:
    nodes = ir.walk(*verb.body)
    return any(isinstance(node, ir.Read) and node.field is modifier.field for node in nodes)


def _check_later_steps(hook: Hook, chosen: set[int], timing: Timing, report: Report) -> None:
    """A hook that is about the card ends when the card leaves play. Any other must test it."""
    tested = set(map(slot_of, ir.walk(hook.pattern, hook.guard)))
    for step in hook.body:
        if not isinstance(step, ir.Call):
            tested.update(map(slot_of, ir.walk(step)))
            continue
        for at, argument in enumerate(step.arguments, ir.FIRST_LOCAL):
            slot = slot_of(argument)
            if argument and slot in chosen - tested and timing.resets(step.verb, at):
                name = argument.span.text
                message = (
                    f'by then "{name}" may be somewhere else, and this acts on it wherever it is'
                )
                hint = f"Say where it must still be: if {name} in LIST: {step.span.text}"
                report.warning("may-have-moved", argument.span, message, hint)
