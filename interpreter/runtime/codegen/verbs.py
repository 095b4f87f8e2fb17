"""Writing the functions that make an event of a verb, start it, or try it ahead.

Each is written for one set of omitted arguments, and takes `you`, the origin and the others.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, YOU
from interpreter.runtime.codegen.constants import VARIES, constant
from interpreter.runtime.codegen.frames import variable
from interpreter.runtime.codegen.script import Script, tuple_of
from interpreter.runtime.codegen.steps import StepWriter
from interpreter.runtime.codegen.watching import if_hooked
from interpreter.runtime.modes import Mode
from interpreter.runtime.state import history
from interpreter.runtime.state.data import NOTHING
from interpreter.runtime.vm import builtin_verbs, events, hooks
from interpreter.runtime.vm.stages import (
    AFTER,
    BEFORE,
    BODY,
    CLOSE,
    FORBID,
    IN_BATCH,
    INSTEAD,
    MUST,
    OPEN,
    PARTING,
    UNTIL,
)

if TYPE_CHECKING:
    from interpreter.runtime.verbs import VerbCode

Omitted = tuple[int, ...]


def given_at(slot: int) -> int:
    """Where a slot of the event is among what its functions are given."""
    return slot - YOU


def has_needed(code: VerbCode, given: list[str]) -> str:
    return " and ".join(given[given_at(slot)] for slot in code.needed) or "True"


def passed(given: list[str], omitted: Omitted) -> list[str]:
    return [one for at, one in enumerate(given, YOU - FIRST_LOCAL) if at not in omitted]


def with_defaults(out: StepWriter, code: VerbCode, omitted: Omitted, given: list[str]) -> list[str]:
    """Then come the notes. Defaults that take no working out are filled first."""
    verb = code.declared
    fillers = {FIRST_LOCAL + at: verb.parameters[at].default for at in omitted}
    fillers |= dict(enumerate([note.value for note in verb.notes], FIRST_LOCAL + len(given) - 2))
    slots = dict(enumerate(given, YOU)) | dict.fromkeys(fillers, out.name(NOTHING))
    for slot, filler in sorted(fillers.items(), key=lambda pair: _takes_work(out, pair[1])):
        assert filler is not None
        with out.binding(slots):
            slots[slot] = out.steady(out.value(filler))
    return list(slots.values())


def _takes_work(out: StepWriter, filler: ir.Expr | None) -> bool:
    assert filler is not None
    is_you = isinstance(filler, ir.Local) and filler.slot == YOU
    return not is_you and constant(out.compiled.layout, filler) is VARIES


def _opened(code: VerbCode, omitted: Omitted, mode: Mode, *, is_charged: bool) -> StepWriter:
    """As far as having the event's slots in variables."""
    slots = range(YOU, FIRST_LOCAL + len(code.declared.parameters))
    given = ["None" if slot - FIRST_LOCAL in omitted else variable(slot) for slot in slots]
    waiting = ["waiting"] if mode is Mode.PROBE else []
    out = StepWriter(code, mode, *waiting, *passed(given, omitted))
    if code.needed:
        with out.under(f"if not ({has_needed(code, given)})"):
            if mode in (Mode.PROBE, Mode.SINGLE):
                caller = "waiting[0]" if waiting else "stack[-1]"
                out.line(out.call(events.go_without, caller, out.name(code), tuple_of(given)))
            elif mode is Mode.RUN:
                out.line("state.result = None")
            out.give("False" if out.is_probe else "None")
    out.at = BODY
    for slot, name in enumerate(with_defaults(out, code, omitted, given), YOU):
        if name == variable(slot):
            out.slots[slot] = name
        else:
            out.store(slot, name)
    if is_charged or not code.traits.prepaid:
        out.spend(code.weight)
    return out


def making(code: VerbCode, omitted: Omitted) -> Script:
    out = _opened(code, omitted, Mode.SINGLE, is_charged=True)
    out.give(out.copy_of_frame(at=BODY))
    return out


def starting(code: VerbCode, omitted: Omitted) -> Script:
    out = _opened(code, omitted, Mode.RUN, is_charged=False)
    out.block(open_(code, out))
    return out


def open_(code: VerbCode, out: StepWriter) -> int | None:
    """`events.open_`, with the case of no hooks written out."""

    def open_in_full(event: str = "") -> None:
        with out.stacked(OPEN):
            out.give(out.call(events.open_, "frame"))

    if out.mode is Mode.SINGLE:
        open_in_full()
        return None
    for stage in (UNTIL, BEFORE, FORBID, INSTEAD):
        if_hooked(out, code, stage, open_in_full)
    if code.is_recalled:
        out.has_frame(otherwise_at=OPEN)
        out.line(out.call(history.record, "frame"))
    return BODY


def trying(code: VerbCode, omitted: Omitted, mode: Mode = Mode.PROBE) -> Script:
    out = _opened(code, omitted, mode, is_charged=mode is Mode.PROBE)
    if mode is Mode.PROBE:
        out.line(f"frame = {out.copy_of_frame(at=BODY)}")
        out.frame = "frame"

    def forbid(event: str) -> None:
        out.line(f"if {out.call(hooks.is_forbidden, event)}: return False")

    def compel(event: str) -> None:
        out.line(f"state.compelled |= {out.call(hooks.is_compulsory, event)}")

    def refuse(event: str, found: str) -> None:
        out.line(f"if state.tracer is not None: {out.call(hooks.tell_of_forbid, event, found)}")
        out.give("False")

    if_hooked(out, code, FORBID, forbid, refuse if mode is Mode.GLANCE else None)
    if_hooked(out, code, MUST, compel)
    out.block(BODY)
    return out


def act(code: VerbCode, out: StepWriter) -> int | None:
    """The body of a built-in verb."""
    verb = code.declared
    assert code.action is not None
    if out.is_probe:
        out.give("None" if verb.name in builtin_verbs.CHANGE_NOTHING else "True")
        return None
    if not out.has_frame():
        return None
    acting = out.call(code.action, *map(out.slot, range(FIRST_LOCAL, verb.result_slot)))
    out.stop_at(CLOSE)
    if verb.name in builtin_verbs.CHANGE_THE_STACK:
        out.line(f"if {acting}: return True")
    elif verb.result:
        out.store(verb.result_slot, acting)
    else:
        out.line(acting)
    return CLOSE


def close(code: VerbCode, out: StepWriter) -> None:
    """`events.close`, with the case of no `after` hooks written out."""

    def close_in_full(event: str = "") -> None:
        with out.stacked(CLOSE):
            out.give(out.call(events.close, "frame"))

    if not out.is_probe:
        marks = [IN_BATCH] if not out.has_made_frame else []
        marks += [PARTING] if out.compiled.has_key(code.key + AFTER) else []
        for mark in marks if out.frame else ():
            with out.under(f"if frame[{len(code.blank) + mark}]"):
                close_in_full()
        if_hooked(out, code, AFTER, close_in_full)
        if out.frame:
            out.line("stack.pop()")
    if code.declared.result or code.declared.is_builtin:
        out.line(f"state.result = {out.slot(code.result_slot)}")
    out.give("None")


def abort(out: StepWriter) -> None:
    if out.frame:
        out.give(out.call(events.abort, "frame"))
    else:
        out.line("state.result = None")
        out.give("None")
