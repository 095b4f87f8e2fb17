"""Generating the test of whether an ability applies to an event, or to the reading of a field."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.program.ir import LABELS, ORIGIN, THIS, YOU
from interpreter.program.model import Ability, Modifier
from interpreter.runtime import faults
from interpreter.runtime.codegen.expressions import operations, readings
from interpreter.runtime.codegen.expressions.dispatch import ExpressionWriter
from interpreter.runtime.codegen.expressions.writer import Writer, variable
from interpreter.runtime.codegen.script import Script
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import GAME
from interpreter.runtime.faults import Fault, TraceLine
from interpreter.runtime.flow import tracking
from interpreter.runtime.state import ability_index

# A test of this weight need not look at the fuel: whoever goes through the entries does.
_QUICK = 5


def follows_owner(compiled: Compiled, ability: Ability) -> bool:
    """A modifier of `controller` cannot ask who its own controller is."""
    modifies_it = (
        isinstance(ability, Modifier) and ability.field is compiled.value("controller").field
    )
    return modifies_it or compiled.follows_owner(ability)


def applying(compiled: Compiled, code: AbilityCode) -> Script:
    """`given` is the event's frame, and `actor` whoever is acting.

    The ability's own frame is made only once it is known to apply.
    """
    out, slots = _writer(compiled, code, "given", "actor"), range(code.given.start, code.given.stop)
    out.slots |= {slot: f"given[{at}]" for at, slot in enumerate(slots, ORIGIN)}
    with out.under("try"):
        _unless_it_applies(out, code, "actor", "return None")
    # So that a fault in a hidden thing's ability is not shown to those who cannot see it.
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line("fault.sources.add(entry.source)")
        out.line("raise")
    frame = _frame(out, code)
    if code.given.stop:
        out.line(f"if given[{LABELS}]: {out.name(tracking.inherit)}({frame}, given)")
    out.give(frame)
    return out


def modifying(compiled: Compiled, code: AbilityCode, modifier: Modifier) -> Script:
    """What a value becomes, given the thing and arguments that it is read with."""
    given = {at: variable(at) for at in range(code.given.start, code.given.stop)}
    out = _writer(compiled, code, "value", *given.values())
    out.slots |= given
    with out.under("try"):
        _unless_it_applies(
            out, code, f"columns[{compiled.layout.active}][{int(GAME)}]", "return value"
        )
        amount, combine = out.value(modifier.amount), modifier.combine
        new = out.hold(operations.combined(out, combine, "value", amount) if combine else amount)
    with out.under(f"except {out.name((Fault, RecursionError))} as error"):
        out.line(f"raise {out.name(_traced)}(entry, error) from None")
    with out.under("if state.tracer is not None"):
        frame = out.temporary(_frame(out, code))
        out.line(f"state.tracer.fired(state, {out.name(modifier)}, {frame})")
        out.line(f"state.tracer.modified(state, {frame}, value, {new})")
    out.give(new)
    return out


def _traced(entry: Entry, error: Exception) -> Fault:
    fault = error if isinstance(error, Fault) else faults.circular()
    fault.backtrace.append(TraceLine(entry.code.span, "applying this modifier", entry.source))
    return fault


def _writer(compiled: Compiled, code: AbilityCode, *parameters: str) -> Writer:
    captured = "entry.captured" if code.ability.lasting else None
    out = ExpressionWriter(compiled, "entry", *parameters, frame=captured)
    out.slots[THIS] = out.temporary("entry.source")
    return out


def _unless_it_applies(out: Writer, code: AbilityCode, actor: str, leave: str) -> None:
    """`you` is found only once a part of the test needs it."""
    compiled, has_you = out.compiled, code.ability.lasting
    out.spend(code.test_weight, checks=code.test_weight > _QUICK)
    for test in ir.conjuncts(code.test):
        if not has_you and YOU in compiled.dependencies.slots(test):
            _find_you(out, code, actor, leave)
            has_you = True
        out.line(f"if not {out.test(test)}: {leave}")
    if not has_you:
        _find_you(out, code, actor, leave)
    if code.silenced is not None:
        out.line(f"if {_of_source(out, code, 'silenced')}: {leave}")
    for key in (
        compiled.rule_keys[name] for name in code.ability.rules if name in compiled.ignored
    ):
        out.line(f"if live[{key}] and {out.call(ability_index.is_ignored, key, actor)}: {leave}")


def _frame(out: Writer, code: AbilityCode) -> str:
    slots = range(LABELS, len(code.blank)) if code.ability.lasting else out.slots
    return out.new_frame(code.blank, {slot: out.slot(slot) for slot in slots})


def _of_source(out: Writer, code: AbilityCode, name: str) -> str:
    home = code.ability.home
    formula = out.compiled.common_formula[name, home] if home else None
    return readings.of_thing(out, out.compiled.value(name), out.slot(THIS), formula)


def _find_you(out: Writer, code: AbilityCode, actor: str, leave: str) -> None:
    """A thing with no controller has no `you`, so an ability that needs one does not apply."""
    if follows_owner(out.compiled, code.ability):
        found = readings.owner_of(out, out.slot(THIS))
    else:
        found = _of_source(out, code, "controller")
    if out.compiled.is_for_actor(code.ability):
        out.slots[YOU] = out.temporary(f"{found} or {actor}")
        return
    out.slots[YOU] = you = out.temporary(found)
    if out.compiled.dependencies.needs_you(code.ability):
        out.line(f"if not {you}: {leave}")
