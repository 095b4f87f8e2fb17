"""Writing a phrase where it stands: working out its arguments, and calling its verb."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.runtime import events, machine
from interpreter.runtime.data import empty
from interpreter.runtime.modes import Mode
from interpreter.runtime.stages import OPEN
from interpreter.runtime.writing import verbs
from interpreter.runtime.writing.steps import StepWriter

if TYPE_CHECKING:
    from interpreter.runtime.writing.statements import Assembler


def assemble(assembler: Assembler, call: ir.Call, then: int) -> int:
    code = assembler.code
    if call.result_slot is not None and call.verb.result is not None:
        then = code.add(call.span, partial(_take_result, call, then))
    back = assembler.resumption(call.span, then)
    return code.add(call.span, partial(_run, call, back, then), partial(_probe, call, back, then))


def _take_result(call: ir.Call, then: int, out: StepWriter) -> int:
    assert call.result_slot is not None and call.verb.result is not None
    nothing = out.name(empty(call.verb.result))
    out.store(call.result_slot, f"{nothing} if state.result is None else state.result")
    return then


def _given(out: StepWriter, call: ir.Call, items: str = "") -> list[str]:
    """`you`, the origin, and each argument, or None for one that is left out."""
    arguments = [
        items if at == call.batch else "None" if one is None else out.value(one)
        for at, one in enumerate(call.arguments)
    ]
    return [out.value(call.you), out.value(call.origin), *arguments]


def _omitted(call: ir.Call) -> tuple[int, ...]:
    return tuple([at for at, one in enumerate(call.arguments) if one is None])


def _listed(call: ir.Call) -> ir.Expr | None:
    return None if call.batch is None else call.arguments[call.batch]


def _run(call: ir.Call, back: int, then: int, out: StepWriter) -> int:
    is_idle = out.compiled.idling.either_way(call.verb) if out.mode is Mode.RUN else None
    if is_idle is None:
        _start(out, call, back)
    else:
        with out.under(f"if not {out.test(is_idle)}"):
            _start(out, call, back)
    return then


def _start(out: StepWriter, call: ir.Call, back: int) -> None:
    code, listed = out.compiled.verbs[call.verb], _listed(call)
    is_quick = code.is_quick and out.mode is Mode.RUN
    if listed is None and is_quick:
        _act(out, call, _given(out, call))
    elif listed is None and out.mode is Mode.SINGLE:
        given = list(map(out.hold, _given(out, call)))
        out.stop_at(back)
        event = out.temporary(out.call(code.makers[_omitted(call)], *given))
        with out.under(f"if {event}"):
            out.run_inside(back, machine.push, event, str(OPEN))
    elif listed is None:
        out.run_inside(back, code.starts[_omitted(call)], *_given(out, call))
    elif is_quick:
        items, item = out.hold(out.value(listed)), out.temporary()
        with out.under(f"if {items}"):
            given = list(map(out.hold, _given(out, call, item)))
            out.spend(f"len({items})")
            with out.under(f"for {item} in {items}"):
                _act(out, call, given)
    else:
        assert call.batch is not None
        items, make = out.hold(out.value(listed)), out.name(code.makers[_omitted(call)])
        with out.under(f"if {items}"):
            listing = f"[{', '.join(_given(out, call, items))}]"
            out.run_inside(back, events.run_batch, make, listing, str(2 + call.batch))


def _act(out: StepWriter, call: ir.Call, given: list[str]) -> None:
    """A built-in verb that nothing can watch needs no frame."""
    code = out.compiled.verbs[call.verb]
    assert code.action is not None
    for at in code.needed:
        given[verbs.given_at(at)] = out.hold(given[verbs.given_at(at)])
    if call.result_slot is not None and code.needed:
        out.line("state.result = None")
    with out.under(f"if {verbs.has_needed(code, given)}"):
        arguments = verbs.with_defaults(out, code, _omitted(call), given)[2:]
        acting = out.call(code.action, *arguments)
        out.line(acting if call.result_slot is None else f"state.result = {acting}")


def _probe(call: ir.Call, back: int, then: int, out: StepWriter) -> int:
    code = out.compiled.verbs[call.verb]
    if listed := _listed(call):
        out.line(f"if {out.value(listed)}: return True")
    elif code.changes_at_once:
        given = list(map(out.hold, _given(out, call)))
        out.line(f"if {verbs.has_needed(code, given)}: return True")
        out.try_inside(back, code.tries[_omitted(call)], *given)  # which says what is missing
    else:
        out.try_inside(
            back, out.compiled.verbs[call.verb].tries[_omitted(call)], *_given(out, call)
        )
    return then
