"""Writing whether an ability applies to an event, or to the reading of a field."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from interpreter.program import ir
from interpreter.program.ir import ORIGIN, THIS, YOU
from interpreter.program.model import Modifier
from interpreter.runtime.codegen import operations, readings
from interpreter.runtime.codegen.expressions import Writer
from interpreter.runtime.codegen.frames import items_of, variable
from interpreter.runtime.codegen.script import Script
from interpreter.runtime.codegen.steps import StepWriter
from interpreter.runtime.codegen.weights import is_brief
from interpreter.runtime.modes import Mode
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.data import GAME
from interpreter.runtime.vm import machine
from interpreter.runtime.vm.faults import Fault
from interpreter.runtime.vm.stages import START

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode

_PAID_FOR: Final = 5  # the weight of a modifier's test that is covered by going through them all


def applying(code: AbilityCode) -> Script:
    """`given` is the event's frame, and `actor` the spare `you`.

    The ability's own frame is made only once it is known to apply.
    """
    out = _writer(code, "given", "actor")
    out.slots |= _given(code)
    with _faults_traced_to(out, "entry[1]"):
        # Whoever goes through the entries checks what is left.
        out.spend(code.test_weight, checks=not _is_quick(code))
        _unless_it_applies(out, code, "actor", "return None")
    out.give(_frame(out, code))
    return out


def glancing(code: AbilityCode) -> Script:
    """A glance at the `on` part of a thing, if it applies."""
    out = StepWriter(code, Mode.GLANCE, "this", "given", "actor")
    out.slots = {THIS: "this", **_given(code)}
    with _faults_traced_to(out, "this"):
        _unless_it_applies(out, code, "actor", "return None")
        for slot in sorted(code.changing.intersection(out.slots)):
            out.store(slot, out.slots[slot])
        out.block(START)
    return out


def resolving(code: AbilityCode) -> Script:
    """Run the `on` part of a thing, if it applies. It gives what a `code.Run` does."""
    out = StepWriter(code, Mode.RUN, "this", "given", "actor")
    out.slots, out.title = {THIS: "this", **_given(code)}, None
    with _faults_traced_to(out, "this"):
        if code.test is not None:
            out.spend(code.test_weight, checks=not _is_quick(code))
        _unless_it_applies(out, code, "actor", "return None")
    out.line(f"frame = {_frame(out, code)}")
    out.line("stack.append(frame)")
    out.line(f"if len(stack) > {machine.SHALLOW}: return {out.call(machine.go_on, 'frame', START)}")
    steady = {slot: name for slot, name in out.slots.items() if name.isalnum()}
    out.frame, out.slots = "frame", {at: steady[at] for at in steady.keys() - code.changing}
    out.block(START)
    return out


@contextmanager
def _faults_traced_to(out: Writer, source: str) -> Iterator[None]:
    """So that a fault in a hidden thing's ability is not shown to those who cannot see it."""
    with out.under("try"):
        yield
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line(f"fault.sources.add({source})")
        out.line("raise")


def _given(code: AbilityCode) -> dict[int, str]:
    slots = range(code.given.start, code.given.stop)
    return {slot: f"given[{at}]" for at, slot in enumerate(slots, ORIGIN)}


def modifying(code: AbilityCode, modifier: Modifier) -> Script:
    """What a value becomes, given the thing and arguments that it is read with."""
    given = {at: variable(at) for at in range(code.given.start, code.given.stop)}
    out, active = _writer(code, "value", *given.values()), code.compiled.layout.active
    out.slots |= given
    with out.under("try"):
        if code.test_weight > _PAID_FOR:
            out.spend(code.test_weight)
        _unless_it_applies(out, code, f"columns[{active}][{int(GAME)}]", "return value")
        amount, combine = out.value(modifier.amount), modifier.combine
        new = out.hold(operations.combined(out, combine, "value", amount) if combine else amount)
    with out.under(f"except {out.name((Fault, RecursionError))} as error"):
        out.line(f"raise {out.call(code.traced, 'entry', 'error')} from None")
    with out.under("if state.tracer is not None"):
        frame = out.temporary(_frame(out, code))
        out.line(f"state.tracer.fired(state, {out.name(modifier)}, {frame})")
        out.line(f"state.tracer.modified(state, {frame}, value, {new})")
    out.give(new)
    return out


def _writer(code: AbilityCode, *parameters: str) -> Writer:
    kept = "entry[3]" if code.ability.lasting else None
    out = Writer(code.compiled, "entry", *parameters, frame=kept)
    out.slots[THIS] = "entry[1]"
    return out


def _is_quick(code: AbilityCode) -> bool:
    return code.test is None or is_brief(code.test)


def _unless_it_applies(out: Writer, code: AbilityCode, actor: str, leave: str) -> None:
    """`you` is found only once a part of the test needs it."""
    has_you = code.ability.lasting
    for test in ir.conjuncts(code.test):
        if not has_you and YOU in code.compiled.reads.slots(test):
            _find_you(out, code, actor)
            has_you = True
        out.line(f"if not {out.test(test)}: {leave}")
    if not has_you:
        _find_you(out, code, actor)
    if code.silenced is not None:
        out.line(f"if {_of_source(out, code, 'silenced')}: {leave}")
    for key in code.rule_keys:
        out.line(f"if live[{key}] and {out.call(ability_index.is_ignored, key, actor)}: {leave}")


def _frame(out: Writer, code: AbilityCode) -> str:
    if code.ability.lasting:
        slots = list(map(out.slot, range(THIS, len(code.blank))))
        return f"[{out.name(code)}, 0, {', '.join(slots)}]"
    return f"[{', '.join(items_of(out, code.blank, out.slots))}]"


def _of_source(out: Writer, code: AbilityCode, name: str) -> str:
    home = code.ability.home
    formula = out.compiled.common_formula[name, home] if home else None
    out.slots[THIS] = this = out.hold(out.slot(THIS))
    return readings.of_thing(out, out.compiled.value(name), this, formula)


def _find_you(out: Writer, code: AbilityCode, actor: str) -> None:
    if code.follows_owner:
        out.slots[YOU] = out.temporary(f"{readings.owner_of(out, out.slot(THIS))} or {actor}")
    else:
        out.slots[YOU] = out.temporary(f"{_of_source(out, code, 'controller')} or {actor}")
