"""Writing whether an ability applies to an event, or to the reading of a field."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.check.ir import ORIGIN, THIS, YOU
from interpreter.check.model import Modifier
from interpreter.runtime import live
from interpreter.runtime.faults import Fault
from interpreter.runtime.writing import operations, readings
from interpreter.runtime.writing.expressions import Writer
from interpreter.runtime.writing.script import Script

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode


def applying(code: AbilityCode) -> Script:
    """`given` is the event's frame, or the thing and arguments being read.

    The ability's own frame is made only once it is known to apply. `actor` is the spare `you`.
    """
    is_lasting, place = code.ability.lasting, code.given
    out = Writer(code.compiled, "entry", "given", "actor", frame="entry[3]" if is_lasting else None)
    first = 0 if isinstance(code.ability, Modifier) else ORIGIN
    width = place.stop - place.start
    out.slots = {place.start + at: f"given[{first + at}]" for at in range(width)}
    out.slots[THIS] = this = out.temporary("entry[1]")
    with out.under("try"):
        out.spend(code.test_weight)
        if YOU in code.slots_tested:
            _find_you(out, code)
        if code.test is not None:
            out.line(f"if not {out.test(code.test)}: return None")
        if YOU not in code.slots_tested:
            _find_you(out, code)
        if code.silenced is not None:
            out.line(f"if {readings.of_thing(out, code.silenced, this)}: return None")
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line(f"fault.sources.add({this})")
        out.line("raise")
    for key in code.rule_keys:
        out.line(f"if live[{key}] and {out.call(live.is_ignored, key, 'actor')}: return None")
    out.line("frame = list(entry[3])" if is_lasting else f"frame = {out.name(code.blank)}.copy()")
    if not is_lasting:
        out.line(f"frame[{THIS}], frame[{YOU}] = {this}, {out.slot(YOU)}")
    if width:
        out.line(f"frame[{place.start}:{place.stop}] = given[{first}:{first + width}]")
    out.give("frame")
    return out


def _find_you(out: Writer, code: AbilityCode) -> None:
    if not code.ability.lasting:
        you = readings.controller_of(out, out.slot(THIS), is_owner=code.follows_owner)
        out.slots[YOU] = out.temporary(f"{you} or actor")


def modifying(code: AbilityCode, modifier: Modifier) -> Script:
    """What a value becomes, given the modifier's frame."""
    out = Writer(code.compiled, "frame", "value", frame="frame")
    amount = out.value(modifier.amount)
    out.give(
        operations.combined(out, modifier.combine, "value", amount) if modifier.combine else amount
    )
    return out
