"""Writing whether an ability applies to an event, or to the reading of a field."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from interpreter.check import ir
from interpreter.check.ir import ORIGIN, THIS, YOU
from interpreter.check.model import Ability, Hook, Modifier
from interpreter.check.types import TRUTH
from interpreter.runtime import idling, live
from interpreter.runtime.data import GAME, NOTHING
from interpreter.runtime.faults import Fault
from interpreter.runtime.layout import MODEL
from interpreter.runtime.modes import Mode
from interpreter.runtime.stages import START
from interpreter.runtime.writing import operations, readings
from interpreter.runtime.writing.expressions import Writer
from interpreter.runtime.writing.frames import FrameWriter, items_of
from interpreter.runtime.writing.script import Script
from interpreter.runtime.writing.steps import StepWriter
from interpreter.runtime.writing.weights import is_brief

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode
    from interpreter.runtime.verbs import VerbCode

_MOST_IN_PLACE: Final = 3
_MOST_COMPARED: Final = 30


def applying(code: AbilityCode) -> Script:
    """`given` is the event's frame, and `actor` the spare `you`.

    The ability's own frame is made only once it is known to apply.
    """
    out = _writer(code, "given", "actor")
    out.slots |= _given(code)
    with out.under("try"):
        # Whoever goes through the entries checks what is left.
        out.spend(code.test_weight, checks=not _is_quick(code))
        _unless_it_applies(out, code, "actor", "return None")
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line("fault.sources.add(entry[1])")
        out.line("raise")
    out.give(_frame(out, code))
    return out


def glancing(code: AbilityCode) -> Script:
    """A glance at the `on` part of a thing, if it applies."""
    out = StepWriter(code, Mode.GLANCE, "this", "given", "actor")
    out.slots = {THIS: "this", **_given(code)}
    with out.under("try"):
        _unless_it_applies(out, code, "actor", "return None")
        for slot in sorted(code.changing.intersection(out.slots)):
            out.store(slot, out.slots[slot])
        out.block(START)
    with out.under(f"except {out.name(Fault)} as fault"):
        out.line("fault.sources.add(this)")
        out.line("raise")
    return out


def _given(code: AbilityCode) -> dict[int, str]:
    slots = range(code.given.start, code.given.stop)
    return {slot: f"given[{at}]" for at, slot in enumerate(slots, ORIGIN)}


def modifying(code: AbilityCode, modifier: Modifier) -> Script:
    """What a value becomes, given the thing and arguments that it is read with."""
    given = {at: f"v{at}" for at in range(code.given.start, code.given.stop)}
    out, active = _writer(code, "value", *given.values()), code.compiled.layout.active
    out.slots |= given
    with out.under("try"):
        if not _is_quick(code):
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
        out.line(f"if live[{key}] and {out.call(live.is_ignored, key, actor)}: {leave}")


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


def if_hooked(
    out: FrameWriter,
    verb: VerbCode,
    stage: int,
    then: Callable[[str], None],
    if_found: Callable[[str, str], None] | None = None,
) -> None:
    """Run what `then` writes, given the event, if some hook of the stage may apply.

    Those lines must look for themselves: this only saves them the trouble, nearly always.
    `if_found` is for a hook that is known to apply. It is given the event and the hook's frame.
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
            with out.under(f"for {entry} in () if state.muted else live[{key}]"):
                if (slot := _slot_of_owner(out, indexed)) is not None:
                    owner = readings.owner_of(out, f"{entry}[1]")
                    out.line(f"if ({owner} or {actor}) is not {out.slot(slot)}: continue")
                tried = out.temporary(f"{entry}[0].applying")  # calling an attribute is slow
                found = out.temporary(f"{tried}(state, {entry}, {event}, {actor})")
                with out.under(f"if {found}"):
                    if if_found:
                        if_found(event, found)
                    else:
                        then(event)
                        out.line("break")
    # The game's own rules are always at work, so their tests can stand here.
    for hook, test in zip(standing, tests, strict=False):
        assert isinstance(hook, Hook)
        width = range(verb.declared.event_width)
        slots = {hook.pattern.base + at: out.slot(ORIGIN + at) for at in width}
        slots |= {THIS: out.name(NOTHING), YOU: actor, ORIGIN: out.name(NOTHING)}
        is_heard = "state.keeps_log and " if idling.only_marks_moments(hook) else ""
        with out.under(f"if {is_heard}not state.muted"):
            with out.binding(slots):
                applies = out.test(test)
            with out.when(applies):
                then(out.event())


def _slot_of_owner(out: Writer, hooks: list[Ability]) -> int | None:
    """The event's slot that must hold a hook's own player, if that is so for them all."""
    slots: set[int | None] = set()
    for hook in hooks[: _MOST_COMPARED + 1]:
        assert isinstance(hook, Hook)
        is_owned = not hook.lasting and out.compiled.follows_owner(hook)
        found = (_compared_with_you(test) for test in ir.conjuncts(hook.pattern.test))
        slot = next((at for at in found if at >= hook.pattern.base), None) if is_owned else None
        slots.add(slot and slot - hook.pattern.base + ORIGIN)
    is_agreed = len(slots) == 1 and len(hooks) <= _MOST_COMPARED and not out.compiled.open_ended
    return slots.pop() if is_agreed else None


def _compared_with_you(test: ir.Expr) -> int:
    """The slot, or else 0."""
    match test:
        case ir.Op(name="==", arguments=(ir.Local(slot=ir.YOU), ir.Local(slot=slot))):
            return slot
    return 0


def _standing_test(code: AbilityCode) -> ir.Expr:
    return code.test or ir.Const(code.span, TRUTH, True)
