"""Writing whether an ability applies to an event, or to the reading of a field."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from interpreter.check import ir
from interpreter.check.ir import ORIGIN, THIS, YOU
from interpreter.check.model import Hook, Modifier
from interpreter.check.types import TRUTH
from interpreter.runtime import live
from interpreter.runtime.data import NOTHING
from interpreter.runtime.faults import Fault
from interpreter.runtime.layout import MODEL
from interpreter.runtime.writing import operations, readings
from interpreter.runtime.writing.expressions import Writer
from interpreter.runtime.writing.script import Script
from interpreter.runtime.writing.weights import is_brief

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode
    from interpreter.runtime.verbs import VerbCode
    from interpreter.runtime.writing.frames import FrameWriter

_MOST_IN_PLACE: Final = 3


def applying(code: AbilityCode) -> Script:
    """`given` is the event's frame, or the thing and arguments being read.

    The ability's own frame is made only once it is known to apply. `actor` is the spare `you`.
    """
    is_lasting, place = code.ability.lasting, code.given
    out = Writer(code.compiled, "entry", "given", "actor", frame="entry[3]" if is_lasting else None)
    first = 0 if isinstance(code.ability, Modifier) else ORIGIN
    out.slots = {at: f"given[{first + at - place.start}]" for at in range(place.start, place.stop)}
    out.slots[THIS] = this = out.temporary("entry[1]")
    with out.under("try"):
        if code.test is None or is_brief(code.test):  # whoever goes through the entries checks
            out.line(f"state.fuel -= {code.test_weight}")
        else:
            out.spend(code.test_weight)
        if YOU in code.slots_tested:
            _find_you(out, code)
        if code.test is not None:
            out.line(f"if not {out.test(code.test)}: return None")
        if YOU not in code.slots_tested:
            _find_you(out, code)
        if code.silenced is not None:
            out.line(f"if {_of_source(out, code, 'silenced')}: return None")
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line(f"fault.sources.add({this})")
        out.line("raise")
    for key in code.rule_keys:
        out.line(f"if live[{key}] and {out.call(live.is_ignored, key, 'actor')}: return None")
    slots = [out.name(code), "0", *map(out.slot, range(THIS, len(code.blank)))]
    out.give(f"[{', '.join(slots)}]")
    return out


def _of_source(out: Writer, code: AbilityCode, name: str) -> str:
    home = code.ability.home
    formula = out.compiled.common_formula[name, home] if home else None
    return readings.of_thing(out, out.compiled.value(name), out.slot(THIS), formula)


def _find_you(out: Writer, code: AbilityCode) -> None:
    if code.follows_owner and not code.ability.lasting:
        out.slots[YOU] = out.temporary(f"{readings.owner_of(out, out.slot(THIS))} or actor")
    elif not code.ability.lasting:
        out.slots[YOU] = out.temporary(f"{_of_source(out, code, 'controller')} or actor")


def modifying(code: AbilityCode, modifier: Modifier) -> Script:
    """What a value becomes, given the modifier's frame."""
    out = Writer(code.compiled, "frame", "value", frame="frame")
    amount, combine = out.value(modifier.amount), modifier.combine
    out.give(operations.combined(out, combine, "value", amount) if combine else amount)
    return out


def if_hooked(out: FrameWriter, verb: VerbCode, stage: int, then: Callable[[str], None]) -> None:
    """Run what `then` writes, given the event, if some hook of the stage may apply.

    Those lines must look for themselves: this only saves them the trouble, nearly always.
    """
    key, actor = verb.key + stage, out.slot(verb.you_slot)
    for slot, own_hooks in verb.own[stage]:
        with out.under(f"if {out.name(own_hooks)}[columns[{MODEL}][{out.slot(slot)}]]"):
            then(out.event())
    if not out.compiled.has_key(key):
        return
    indexed = out.compiled.reads.indexed[key]
    standing = [one for one in indexed if one.home is None and not one.lasting]
    tests = [_standing_test(out.compiled.abilities[one]) for one in standing[: _MOST_IN_PLACE + 1]]
    if len(tests) > _MOST_IN_PLACE or not all(map(is_brief, tests)):
        standing = []
    if len(standing) < len(indexed) or out.compiled.open_ended:
        entry = out.temporary()
        with out.when(f"len(live[{key}]) > {len(standing)}" if standing else f"live[{key}]"):
            event = out.event()
            with (
                out.under(f"for {entry} in () if state.muted else live[{key}]"),
                out.under(f"if {entry}[0].applying(state, {entry}, {event}, {actor})"),
            ):
                then(event)
                out.line("break")
    # The game's own rules are always at work, so their tests can stand here.
    for hook, test in zip(standing, tests, strict=False):
        assert isinstance(hook, Hook)
        width = range(verb.declared.event_width)
        slots = {hook.pattern.base + at: out.slot(ORIGIN + at) for at in width}
        slots |= {THIS: out.name(NOTHING), YOU: actor, ORIGIN: out.name(NOTHING)}
        with out.under("if not state.muted"):
            with out.binding(slots):
                applies = out.test(test)
            with out.when(applies):
                then(out.event())


def _standing_test(code: AbilityCode) -> ir.Expr:
    return code.test or ir.Const(code.span, TRUTH, True)
