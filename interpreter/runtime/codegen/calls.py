"""Writing a phrase where it stands: working out its arguments, and calling its verb."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.runtime.codegen import readings, verbs
from interpreter.runtime.codegen.steps import StepWriter
from interpreter.runtime.modes import Mode
from interpreter.runtime.state.data import empty
from interpreter.runtime.state.layout import MODEL, ZONE, column_of
from interpreter.runtime.vm import builtin_verbs, events, machine
from interpreter.runtime.vm.stages import AFTER, OPEN

if TYPE_CHECKING:
    from interpreter.runtime.codegen.statements import Assembler


def assemble(assembler: Assembler, call: ir.Call, then: int) -> int:
    code, taking = assembler.code, then
    if call.result_slot is not None and call.verb.result is not None:
        taking = code.add(call.span, partial(_take_result, call, then))
    back = assembler.resumption(call.span, taking)
    run, probe = partial(_run, call, back, taking, then), partial(_probe, call, back, taking)
    at = code.add(call.span, run, probe)
    if call.batch is None:
        code.calls[at] = call
    return at


def _take_result(call: ir.Call, then: int, out: StepWriter) -> int:
    assert call.result_slot is not None and call.verb.result is not None
    result = out.temporary("state.result")
    out.line(f"if {result} is None: {result} = {out.name(empty(call.verb.result))}")
    out.store(call.result_slot, result)
    return then


def _given(out: StepWriter, call: ir.Call, items: str = "") -> list[str]:
    """`you`, the origin, and each argument, or None for one that is left out."""
    arguments = [
        items if at == call.batch else "None" if one is None else out.value(one)
        for at, one in enumerate(call.arguments)
    ]
    return [out.value(call.you), out.value(call.origin), *arguments]


def _passed(call: ir.Call, given: list[str]) -> list[str]:
    return verbs.passed(given, _omitted(call))


def _omitted(call: ir.Call) -> tuple[int, ...]:
    return tuple([at for at, one in enumerate(call.arguments) if one is None])


def _listed(call: ir.Call) -> ir.Expr | None:
    return None if call.batch is None else call.arguments[call.batch]


def _run(call: ir.Call, back: int, taking: int, then: int, out: StepWriter) -> int | None:
    is_quick = out.compiled.verbs[call.verb].is_quick and out.mode is Mode.RUN
    is_idle = out.compiled.idling.test(call.verb) if out.mode is Mode.RUN else None
    if is_idle is not None:
        if (test := out.test(is_idle)) != "True":  # type: ignore[arg-type]
            with out.under(f"if not {test}"):
                _start(out, call, back, is_quick)
    elif not _start(out, call, back, is_quick):
        return None
    return then if is_quick and _gives_at_once(out, call) else taking


def _gives_at_once(out: StepWriter, call: ir.Call) -> bool:
    return call.result_slot is not None and not out.compiled.verbs[call.verb].needed


def _needs_frame(out: StepWriter, call: ir.Call) -> bool:
    """A thing that leaves play looks on the stack for the events that its `after` hooks wait on."""
    traits, verb = out.compiled.traits, out.code.verb
    if not traits.is_plain_call(call):
        return True
    if verb is None or not traits[call.verb].moves_things:
        return False
    return out.compiled.has_key(out.compiled.verbs[verb].key + AFTER)


def _start(out: StepWriter, call: ir.Call, back: int, is_quick: bool) -> bool:
    """Gives whether this function goes on afterwards."""
    code, listed = out.compiled.verbs[call.verb], _listed(call)
    if listed is not None:
        items = out.hold(out.value(listed))
        with out.under(f"if {items}"):
            if not _needs_frame(out, call) or out.has_frame():
                _start_each(out, call, back, items, is_quick)
        return True
    if _needs_frame(out, call) and not out.has_frame():
        return False
    if is_quick and _is_plain_move(call):
        _move(out, call)
        return True
    given, start = _given(out, call), code.starts[_omitted(call)]
    if is_quick:
        _act(out, call, back, given)
    elif out.mode is Mode.SINGLE:
        given = list(map(out.hold, _passed(call, given)))
        out.stop_at(back)
        event = out.temporary(out.call(code.makers[_omitted(call)], *given))
        with out.under(f"if {event}"):
            out.run_inside(back, machine.push, event, str(OPEN))
    elif code.is_plain:
        out.line(out.call(start, *_passed(call, given)))
    else:
        out.run_inside(back, start, *_passed(call, given))
    return True


def _is_plain_move(call: ir.Call) -> bool:
    """Of one thing, to the bottom of a zone that is known before play."""
    if call.verb.name != "put" or call.arguments[2] is not None:
        return False
    return isinstance(place := call.arguments[1], ir.Read) and place.field.is_zone


def _move(out: StepWriter, call: ir.Call) -> None:
    """`zones.move`, written out."""
    moved, place, _ = call.arguments
    assert moved is not None and isinstance(place, ir.Read)
    item = out.hold(out.value(moved))
    holder, has_zone = readings.holder_of(out, place)
    movers = out.name(out.compiled.movers[column_of(place.field), False])
    with out.when(has_zone):
        mover = f"{movers}[columns[{ZONE}][{item}]][columns[{MODEL}][{item}]]"
        out.line(f"{mover}(state, {item}, {holder})")


def _start_each(out: StepWriter, call: ir.Call, back: int, items: str, is_quick: bool) -> None:
    assert call.batch is not None
    code = out.compiled.verbs[call.verb]
    if not is_quick:
        _start_batch(out, call, back, items)
        return
    item = out.temporary()
    given = list(map(out.hold, _given(out, call, item)))
    out.spend(f"len({items})")
    if call.batch == 0 and (in_bulk := builtin_verbs.IN_BULK.get(call.verb.name)):
        given[2] = items
        with out.when(verbs.has_needed(code, given)):
            out.line(out.call(in_bulk, *verbs.with_defaults(out, code, _omitted(call), given)[2:]))
        return
    with out.under(f"for {item} in {items}"):
        _act(out, call, back, given)


def _start_batch(out: StepWriter, call: ir.Call, back: int, items: str) -> None:
    code, omitted = out.compiled.verbs[call.verb], _omitted(call)
    given = list(map(out.hold, _passed(call, _given(out, call, items))))
    listed_at = 2 + sum(one is not None for one in call.arguments[: call.batch])
    is_usual = "True" if out.mode is Mode.SINGLE else f"len({items}) > 1"
    with out.when(is_usual):
        make, listing = out.name(code.makers[omitted]), f"[{', '.join(given)}]"
        out.run_inside(back, events.run_batch, make, listing, str(listed_at))
    if out.mode is not Mode.SINGLE:
        given[listed_at] = f"{items}[0]"
        with out.under("else"):  # a batch of one is the same as one event
            out.run_inside(back, code.starts[omitted], *given)


def _act(out: StepWriter, call: ir.Call, back: int, given: list[str]) -> None:
    """A built-in verb that nothing can watch needs no frame."""
    code = out.compiled.verbs[call.verb]
    assert code.action is not None
    for at in code.needed:
        given[verbs.given_at(at)] = out.hold(given[verbs.given_at(at)])
    if call.result_slot is not None and code.needed:
        out.line("state.result = None")
    with out.when(verbs.has_needed(code, given)):
        arguments = verbs.with_defaults(out, code, _omitted(call), given)[2:]
        acting = out.call(code.action, *arguments)
        if call.verb.name == "roll" and arguments[0].isdigit() and int(arguments[0]):
            rolled = f"1 + state.chance.below({arguments[0]})"
            may_be_queued = out.compiled.is_watched
            acting = f"({acting} if state.rolls else {rolled})" if may_be_queued else rolled
        if call.verb.name in builtin_verbs.CHANGE_THE_STACK:
            out.run_inside(back, code.action, *arguments)
        elif call.result_slot is None:
            out.line(acting)
        elif _gives_at_once(out, call):
            out.store(call.result_slot, acting)
        else:
            out.line(f"state.result = {acting}")


def _probe(call: ir.Call, back: int, then: int, out: StepWriter) -> int | None:
    code = out.compiled.verbs[call.verb]
    if listed := _listed(call):
        out.line(f"if {out.has_items(listed)}: return True")
        return then
    given = _given(out, call)
    if code.changes_at_once:
        given = list(map(out.hold, given))
        out.line(f"if {verbs.has_needed(code, given)}: return True")
        if out.mode is Mode.GLANCE:  # a probe goes on, to say what is missing
            out.give("False")
            return None
    tries = code.glances_at if out.mode is Mode.GLANCE else code.tries
    out.try_inside(back, tries[_omitted(call)], *_passed(call, given))
    return then


def glance_at(out: StepWriter, call: ir.Call) -> str:
    code = out.compiled.verbs[call.verb]
    return out.call(code.glances_at[_omitted(call)], *_passed(call, _given(out, call)))
