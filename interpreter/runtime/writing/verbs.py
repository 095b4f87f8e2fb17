"""Writing the functions that make an event of a verb, start it, or try it ahead.

Each takes `you`, the origin and every argument, and is written for one set of omitted arguments.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, YOU
from interpreter.runtime import actions, events, history, hooks, machine
from interpreter.runtime.data import NOTHING
from interpreter.runtime.modes import Mode
from interpreter.runtime.stages import (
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
from interpreter.runtime.writing.constants import VARIES, constant
from interpreter.runtime.writing.matching import if_hooked
from interpreter.runtime.writing.script import Script, tuple_of
from interpreter.runtime.writing.steps import StepWriter

if TYPE_CHECKING:
    from interpreter.runtime.verbs import VerbCode

Omitted = tuple[int, ...]
_LONGEST_DISPLAY = 40


def given_at(slot: int) -> int:
    """Where a slot of the event is among what its functions are given."""
    return slot - YOU


def has_needed(code: VerbCode, given: list[str]) -> str:
    return " and ".join(given[given_at(slot)] for slot in code.needed) or "True"


def with_defaults(out: StepWriter, code: VerbCode, omitted: Omitted, given: list[str]) -> list[str]:
    """Then come the notes. Defaults that take no working out are filled first."""
    verb = code.declared
    fillers = {FIRST_LOCAL + at: verb.parameters[at].default for at in omitted}
    fillers |= dict(enumerate([note.value for note in verb.notes], FIRST_LOCAL + len(given) - 2))
    slots = dict(enumerate(given, YOU)) | dict.fromkeys(fillers, out.name(NOTHING))
    for slot, filler in sorted(fillers.items(), key=lambda pair: _takes_work(out, pair[1])):
        assert filler is not None
        with out.binding(slots):
            value = out.value(filler)
        is_parameter = value in given  # it may yet be assigned to
        slots[slot] = out.temporary(value) if is_parameter else out.hold(value)
    return list(slots.values())


def _takes_work(out: StepWriter, filler: ir.Expr | None) -> bool:
    assert filler is not None
    is_you = isinstance(filler, ir.Local) and filler.slot == YOU
    return not is_you and constant(out.compiled.layout, filler) is VARIES


def _opened(code: VerbCode, omitted: Omitted, mode: Mode) -> StepWriter:
    """As far as having the event in `frame`."""
    given = [f"v{slot}" for slot in range(YOU, FIRST_LOCAL + len(code.declared.parameters))]
    is_probe = mode is Mode.PROBE
    out = StepWriter(code, mode, *(["waiting"] if is_probe else []), *given)
    if code.needed:
        with out.under(f"if not ({has_needed(code, given)})"):
            caller = "waiting[0]" if is_probe else "stack[-1]"
            out.line(out.call(events.go_without, caller, out.name(code), tuple_of(given)))
            out.give("False" if is_probe else "None")
    out.frame = None
    filled = with_defaults(out, code, omitted, given)
    out.spend(code.weight, checks=not code.is_small)
    rest = code.blank[YOU + len(filled) :]
    is_long = len(rest) > _LONGEST_DISPLAY
    others = [f"*{out.name(tuple(rest))}"] if is_long else map(out.name, rest)
    slots = ", ".join([out.name(code), str(BODY), out.name(NOTHING), *filled, *others])
    out.line(f"frame = [{slots}]")
    out.frame, out.has_made_frame = "frame", True
    out.slots = {slot: name for slot, name in enumerate(filled, YOU) if name[0] in "vt"}
    return out


def making(code: VerbCode, omitted: Omitted) -> Script:
    out = _opened(code, omitted, Mode.RUN)
    out.give("frame")
    return out


def starting(code: VerbCode, omitted: Omitted) -> Script:
    out = _opened(code, omitted, Mode.RUN)
    if not code.is_small:
        with out.under(f"if len(stack) >= {machine.SHALLOW}"):
            out.give(out.call(machine.push, "frame", OPEN))
    out.line("stack.append(frame)")
    for stage in (UNTIL, BEFORE, FORBID, INSTEAD):
        if_hooked(out, code, stage, f"return {out.call(events.open_, 'frame')}")
    if code.is_recalled:
        out.line(out.call(history.record, "frame"))
    out.block(BODY)
    return out


def trying(code: VerbCode, omitted: Omitted) -> Script:
    out = _opened(code, omitted, Mode.PROBE)
    if_hooked(out, code, FORBID, f"if {out.call(hooks.is_forbidden, 'frame')}: return False")
    if_hooked(out, code, MUST, f"state.compelled |= {out.call(hooks.is_compulsory, 'frame')}")
    out.block(BODY)
    return out


def act(code: VerbCode, out: StepWriter) -> int | None:
    """The body of a built-in verb."""
    verb = code.declared
    assert code.action is not None
    if out.is_probe:
        out.give("None" if verb.name in actions.CHANGE_NOTHING else "True")
        return None
    acting = out.call(code.action, *map(out.slot, range(FIRST_LOCAL, verb.result_slot)))
    out.stop_at(CLOSE)
    if verb.name in actions.CHANGE_THE_STACK:
        out.line(f"if {acting}: return True")
    elif verb.result:
        out.store(verb.result_slot, acting)
    else:
        out.line(acting)
    return CLOSE


def close(code: VerbCode, out: StepWriter) -> None:
    """`events.close`, with the case of no `after` hooks written out."""
    size = len(code.blank)
    if not out.is_probe:
        closing = f"return {out.call(events.close, 'frame')}"
        if not out.has_made_frame:
            out.line(f"if frame[{size + IN_BATCH}]: {closing}")
        if out.compiled.has_key(code.key + AFTER):
            out.line(f"if frame[{size + PARTING}]: {closing}")
        if_hooked(out, code, AFTER, closing)
        out.line("stack.pop()")
    if code.declared.result or code.declared.is_builtin:
        out.line(f"state.result = {out.slot(code.result_slot)}")
    out.give("None")
