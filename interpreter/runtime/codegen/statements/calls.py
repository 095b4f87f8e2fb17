"""A phrase where it stands: working out its arguments, and calling its verb."""

from __future__ import annotations

from functools import partial

from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, LABELS, POSITION, YOU
from interpreter.runtime.codegen.expressions.constants import VARIES, constant
from interpreter.runtime.codegen.expressions.writer import Writer
from interpreter.runtime.codegen.statements.steps import (
    Assembler,
    Mode,
    Step,
    StepWriter,
    changing,
    local,
)
from interpreter.runtime.compiled.code import Code, IfUnmet, Omitted, VerbCode
from interpreter.runtime.compiled.stages import OPEN
from interpreter.runtime.data import NOTHING, Frame, empty
from interpreter.runtime.flow import tracking
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.vm import builtin_verbs, events, lookahead, machine

# The slots of an event that are filled so far, from its labels on.
Given = dict[int, str]


def assemble(assembler: Assembler, call: ir.Call, then: int) -> int:
    if call.verb.is_builtin and call.verb.name == "already_done":
        return _already_done(assembler, call)
    is_last = then == assembler.end
    if call.result_slot is not None and call.verb.result is not None:
        then = assembler.add(call.span, local(partial(_take_result, call, then)))
    back = assembler.resumption(call.span, then)
    if is_last:
        assembler.code.last_calls.add(back)
    if call in assembler.offered_calls:
        assembler.code.offered_calls.add(back)
    is_housekeeping = call.batch is not None and assembler.code.verb is not None
    if assembler.unmet is not None and call.result_slot is None and not is_housekeeping:
        assembler.code.if_unmet[back] = IfUnmet(assembler.unmet, _is_picked(assembler.code, call))
    run = partial(_run, call, back, then)
    is_for_one = call in assembler.looped_calls and call.result_slot is None
    step = changing(run) if is_for_one else Step(run, partial(_probe, call, back, then))
    return assembler.add(call.span, step)


def _already_done(assembler: Assembler, call: ir.Call) -> int:
    """In play it is a refusal. Looking ahead passes over it, if a waiting frame has more to do."""
    reason, failed = assembler.compiled.optional(call.arguments[0]), assembler.failed

    def tell(state: State, frame: Frame) -> None:
        assert state.tracer is not None
        state.tracer.refused(state, frame, call.span, reason(state, frame) if reason else None)

    def write(out: StepWriter) -> int:
        if out.is_probe:
            with out.under(f"if {out.name(_has_more_to_do)}(waiting)"):
                out.line("state.result = None")
                out.give("None")
        out.line(f"if state.is_traced: {out.call(tell, 'frame')}")
        return failed

    return assembler.add(call.span, local(write))


def _has_more_to_do(waiting: Chain) -> bool:
    while waiting is not None:
        frame, waiting = waiting
        if frame[POSITION] in frame[CODE].offered_calls:
            return False
        if frame[POSITION] not in frame[CODE].last_calls:
            return True
    return False


def _is_picked(code: Code, call: ir.Call) -> bool:
    """Whether it is given a list that a player has just chosen."""
    listed = _listed(call)
    return isinstance(listed, ir.Local) and listed.slot in code.chosen_slots


def has_needed(code: VerbCode, given: Given) -> str:
    return " and ".join(given[slot] for slot in code.needed) or "True"


def fillers_of(code: VerbCode, given: Given) -> dict[int, ir.Expr]:
    """The defaults that are needed, and the notes."""
    verb = code.declared
    listed = [one.default for one in verb.parameters] + [note.value for note in verb.notes]
    return {at: one for at, one in enumerate(listed, FIRST_LOCAL) if one and at not in given}


def with_defaults(out: Writer, code: VerbCode, given: Given) -> Given:
    """Then come the notes. Defaults that take no working out are filled first."""
    fillers = fillers_of(code, given)
    slots = given | dict.fromkeys(fillers, out.name(NOTHING))

    def takes_work(slot: int) -> bool:
        is_you = isinstance(filler := fillers[slot], ir.Local) and filler.slot == YOU
        return not is_you and constant(out.compiled.layout, filler) is VARIES

    for slot in sorted(fillers, key=takes_work):
        with out.binding(slots):
            slots[slot] = out.hold(out.value(fillers[slot]))
    return slots


def _take_result(call: ir.Call, then: int, out: StepWriter) -> int:
    assert call.result_slot is not None and call.verb.result is not None
    blank = out.name(empty(call.verb.result))
    out.store(call.result_slot, f"{blank} if state.result is None else state.result")
    tracks = "state.watch" if out.is_probe else "state.tracks"
    out.line(f"if {tracks}: {out.on_frame(tracking.take_result, call)}")
    return then


def _given(out: StepWriter, call: ir.Call, items: str = "", *, is_direct: bool = False) -> Given:
    secrecy = secrecy_of(out.compiled)

    def argument(expr: ir.Expr) -> str:
        is_drawn = call.verb.is_builtin and call.verb in secrecy.drawing and not out.is_probe
        return out.hold(out.on_frame(tracking.on_board, expr) if is_drawn else out.value(expr))

    arguments = {
        slot: items if slot - FIRST_LOCAL == call.batch else argument(one)
        for slot, one in enumerate(call.arguments, FIRST_LOCAL)
        if one is not None
    }
    if call.verb.is_builtin and call.verb.name in builtin_verbs.MOVE and not out.is_probe:
        slots = tuple(secrecy.slots[call])
        out.track(tracking.moved, slots, reading=slots)
    labelling = out.on_frame(tracking.arguments, call, call.verb in secrecy.acting)
    labels = (
        "None" if is_direct else f"({out.may_have_label(call, tracking.BRANCH)} and {labelling})"
    )
    you, origin = out.value(call.you), out.value(call.origin)
    return {LABELS: labels, YOU: you, ir.ORIGIN: origin, **arguments}


def _omitted(call: ir.Call) -> Omitted:
    return tuple([at for at, one in enumerate(call.arguments) if one is None])


def _listed(call: ir.Call) -> ir.Expr | None:
    return None if call.batch is None else call.arguments[call.batch]


def _run(call: ir.Call, back: int, then: int, out: StepWriter) -> int:
    code, omitted = out.compiled.verbs[call.verb], _omitted(call)
    # A built-in verb needs no event unless something could watch it. It may bring that into play.
    is_watched = code.is_recalled or out.compiled.has_hooks(call.verb) or out.mode is Mode.SINGLE
    is_direct = builtin_verbs.action_of(call.verb) and not is_watched and call.verb.name != "win"
    if listed := _listed(call):
        items = out.hold(out.value(listed))
        with out.under(f"if {items}"):
            (_act_on_each if is_direct else _start_batch)(out, call, back, items)
    elif is_direct:
        _act(out, call, back, _given(out, call, is_direct=True))
    elif out.mode is Mode.RUN:
        out.run_inside(back, code.starts[omitted], *_given(out, call).values())
    else:
        given = list(map(out.hold, _given(out, call).values()))
        out.stop_at(back)
        event = out.temporary(out.call(code.makers[omitted], *given))
        out.line(f"if {event} and {out.call(machine.push, event, OPEN)}: return True")
    return then


def _start_batch(out: StepWriter, call: ir.Call, back: int, items: str) -> None:
    out.run_inside(back, events.run_batch, *_batch(out, call, items))


def _batch(out: StepWriter, call: ir.Call, items: str) -> tuple[str, ...]:
    """What makes each event, what that is given, and which of those is the list."""
    assert call.batch is not None
    given, make = _given(out, call, items), out.compiled.verbs[call.verb].makers[_omitted(call)]
    listed_at = str(list(given).index(FIRST_LOCAL + call.batch))
    return out.name(make), f"[{', '.join(given.values())}]", listed_at


def _act_on_each(out: StepWriter, call: ir.Call, back: int, items: str) -> None:
    item = out.temporary()
    given = _given(out, call, item, is_direct=True)
    out.spend(f"len({items})")
    if call.batch == 0 and (in_bulk := builtin_verbs.IN_BULK.get(call.verb.name)):
        _act(out, call, back, {**given, FIRST_LOCAL: items}, in_bulk)
        return
    with out.under(f"for {item} in {items}"):
        _act(out, call, back, given)


def _act(
    out: StepWriter,
    call: ir.Call,
    back: int,
    given: Given,
    action: builtin_verbs.Action | None = None,
) -> None:
    code, action = out.compiled.verbs[call.verb], action or builtin_verbs.action_of(call.verb)
    assert action is not None
    if call.result_slot is not None and code.needed:
        out.line("state.result = None")
    with out.when(has_needed(code, given)):
        slots = with_defaults(out, code, given)
        arguments = [slots[at] for at in range(FIRST_LOCAL, code.result_slot)]
        if call.verb.name in builtin_verbs.CHANGE_THE_STACK:
            out.run_inside(back, action, *arguments)
        else:
            taking = "" if call.result_slot is None else "state.result = "
            out.line(taking + out.call(action, *arguments))


def _probe(call: ir.Call, back: int, then: int, out: StepWriter) -> int:
    code = out.compiled.verbs[call.verb]
    needed = (call.arguments[slot - FIRST_LOCAL] for slot in code.needed)
    if deciding := list(filter(None, [_listed(call)] if _listed(call) else needed)):
        out.line(f"if {out.doubts(*deciding)}: return True")
    if (listed := _listed(call)) and code.can_be_cost and out.code.verb is None:
        items = out.hold(out.value(listed))
        with out.under(f"if {items}"):
            needs_all = str(_is_picked(out.code, call))
            out.give(out.call(lookahead.try_costs, *_batch(out, call, items), needs_all))
    elif listed:
        out.line(f"if {out.has_items(listed)}: return True")
    else:
        out.try_inside(back, code.tries[_omitted(call)], *_given(out, call).values())
    return then
