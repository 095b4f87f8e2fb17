"""Keeping the labels of a frame's slots as its statements run. Generated code calls these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import CODE, FIRST_LOCAL, LABELS, ORIGIN, YOU
from interpreter.program.model import Verb
from interpreter.program.operators import Function
from interpreter.program.types import TEXT, Kind, ListOf, item_of
from interpreter.runtime.compiled.layout import EVERYONE, ZONE
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Frame, Text, Thing, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow import veiling
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.flow.base import known_to
from interpreter.runtime.flow.possible import possible
from interpreter.runtime.flow.risk import NAMES
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state import labels, log, visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import PUBLIC, UNKNOWABLE, Label, Labelled, Secret

# In place of a slot: the label of the last branch that was chosen from a menu.
BRANCH = -1
_LONGEST_WAIT = 6  # of labels that each need the one before, and keep a snapshot meanwhile
_SNAPSHOT_STEPS = 10
_LINE_LENGTH = 200  # a longer line counts as several


def flow_of(state: State) -> Flow:
    flow: Flow = state.watch or Flow(state)
    return flow


def _worked_out(flow: Flow, expr: ir.Expr, frame: Frame, is_open: bool) -> tuple[Label, Any]:
    label, outline = flow.label(expr, frame), None
    if is_open:
        return known_to(label, EVERYONE), None
    if labels.has_secrets(label):
        try:
            if item_of(expr.type) == TEXT:
                outline = veiling.veiled(flow, expr, frame)
            elif isinstance(expr.type, ListOf):
                outline = possible(flow, expr, frame)
        except Fault:  # play itself will come to it, if it matters
            flow.state.spend(0)
    return label, outline


def labelled(state: State, expr: ir.Expr, frame: Frame, is_open: bool = False) -> Labelled | None:
    """If it `is_open`, it is about to be acted on in plain sight, and so has no secrets."""
    kept, secrecy = frame[LABELS], secrecy_of(state.compiled)
    if type(expr) is ir.Local:
        own: Labelled | None = kept.get(expr.slot) if kept else None
        if own is None or own.is_plain or not is_open:
            return own
    risk, slots = secrecy.usual_risk[expr]
    picks, depth, is_plain = PUBLIC, 0, not (risk and risk & secrecy.dangers(state))
    zones, secret = state.columns[ZONE], state.compiled.layout.secret
    for slot in slots:
        if kept and (own := kept.get(slot)):
            picks, depth, is_plain = (
                picks | own.picks,
                max(depth, own.depth),
                is_plain and own.is_plain,
            )
        for item in (value,) if type(value := frame[slot]) is Thing else things_in(value):
            is_plain = is_plain and not (
                zones[item] in secret or item in state.boxed or item in state.blanked
            )
    if is_plain:
        label = picks | labels.BY_NAME if risk & NAMES else picks
        return Labelled(label) if label else None
    if state.watch is not None or depth >= _LONGEST_WAIT:
        label, outline = _worked_out(flow_of(state), expr, frame, is_open)
        return Labelled(label | picks, outline) if label or picks else None
    then, around = state.snapshot(), frame.copy()
    state.fuel -= _SNAPSHOT_STEPS

    def find(observers: int | None) -> tuple[Label, Any]:
        copy = then.fork()
        try:
            label, outline = _worked_out(Flow(copy, observers), expr, around, is_open)
        except Fault:
            label, outline = UNKNOWABLE, None
        state.fuel -= limits.STEPS - copy.fuel
        if state.deduced is then.deduced:  # so that the same moves are not followed again
            state.deduced = then.deduced = copy.deduced
        return label | picks, outline

    return Labelled.later(find, picks, depth + 1)


def _joined(one: Labelled | None, other: Label) -> Labelled | None:
    """With what an `if` around it, or the branch of a menu, has added."""
    if not other or one is None:
        return Labelled(other) if other else one
    if one.is_plain:
        return Labelled(one.picks | other)

    def find(observers: int | None) -> tuple[Label, Any]:
        label, outline = one.to(observers)
        return label | other, None if labels.has_secrets(other) else outline

    if one.depth >= _LONGEST_WAIT:
        return Labelled(*find(None))
    return Labelled.later(find, one.picks | Labelled(other).picks, one.depth + 1)


def assign(state: State, frame: Frame, statement: ir.SetLocal) -> None:
    """Before the value is stored."""
    match statement.value:
        case ir.Op(name=Function.RANDOM) as picking if state.watch is None:
            kept = _picked_at_random(state, frame, picking)
        case value:
            kept = labelled(state, value, frame)
    if statement.is_new:
        labels.keep(frame, control_of(statement.slot), None)
    labels.keep(
        frame, statement.slot, _joined(kept, labels.label_of(frame, control_of(statement.slot)))
    )


def _picked_at_random(state: State, frame: Frame, picking: ir.Op) -> Labelled | None:
    """The pick is the item itself, so that a guess can put another item in its place."""
    flow, whole = flow_of(state), picking.arguments[0]
    kept, items = labelled(state, whole, frame), flow.value(whole, frame)
    pick = labels.new_pick(state, flow.value(picking, frame), items, 0) if items else PUBLIC
    return _joined(kept and _without_outline(kept), pick)


def hand_down(state: State, frame: Frame, statement: ir.SetLocal) -> None:
    """A hook has changed a slot of the event below it."""
    assert statement.event_slot is not None
    labels.keep(state.stack[-2], statement.event_slot, (frame[LABELS] or {}).get(statement.slot))


def give(state: State, frame: Frame, statement: ir.Give) -> None:
    event, slot = state.stack[-2] if statement.from_hook else frame, statement.verb.result_slot
    kept = labelled(state, statement.value, frame)
    labels.keep(event, slot, _joined(kept, labels.label_of(frame, control_of(slot))))


def control_of(slot: int) -> int:
    """In place of a slot: the label of the tests that have decided what is assigned to it."""
    return BRANCH - slot


def taint(frame: Frame, slots: Iterable[int], label: Label) -> None:
    """Slots that a branch could change, whether or not it is taken."""
    if label := label - frozenset(labels.Reference):
        for slot in slots:
            labels.keep(frame, slot, _joined((frame[LABELS] or {}).get(slot), label))
            secrets = {
                one for one in labels.label_of(frame, control_of(slot)) if type(one) is Secret
            }
            labels.set_label(frame, control_of(slot), label | secrets)


def branch(state: State, frame: Frame, test: ir.Expr, slots: tuple[int, ...]) -> None:
    kept = frame[LABELS]
    if type(test) is not ir.Local or (kept and test.slot in kept and slots != (test.slot,)):
        taint(frame, slots, flow_of(state).label(test, frame))


def begin_loop(state: State, frame: Frame, loop: ir.ForEach, slots: tuple[int, ...]) -> None:
    """A loop acts on each of its things in the open."""
    if slots:
        branch(state, frame, loop.items, slots)
    kept = labelled(state, loop.items, frame, isinstance(item_of(loop.items.type), Kind))
    labels.keep(frame, loop.slot, kept and _without_outline(kept))


def _without_outline(kept: Labelled) -> Labelled:
    """For one item of a list."""
    if kept.is_plain or not kept.depth:
        return kept if kept.is_plain else Labelled(kept.label)
    return Labelled.later(
        lambda observers: (kept.to(observers)[0], None), kept.picks, kept.depth + 1
    )


def changed_slots(blocks: Iterable[ir.Block], verb: Verb | None) -> tuple[int, ...]:
    found = set[int]()
    for statement in (one for block in blocks for one in ir.statements_in(block)):
        if isinstance(statement, ir.SetLocal) and not statement.is_new:
            found.add(statement.slot)
        elif isinstance(statement, ir.Give) and statement.verb is verb:
            found.add(statement.verb.result_slot)
    return tuple(sorted(found))


def arguments(state: State, frame: Frame, call: ir.Call, acts: bool) -> dict[int, Labelled]:
    """The labels of an event. A verb that `acts` does so in the open, to the things it is given."""
    context, found = labels.label_of(frame, BRANCH), {}
    for slot, argument in ((YOU, call.you), *enumerate(call.arguments, FIRST_LOCAL)):
        if argument is None:
            continue
        is_thing = isinstance(item_of(argument.type), Kind)
        kept = labelled(state, argument, frame, is_thing and acts and state.watch is None)
        if kept and slot - FIRST_LOCAL == call.batch:
            kept = _without_outline(kept)
        if kept := kept if is_thing else _joined(kept, context):
            found[slot] = kept
    return found


def defaults(state: State, event: Frame, fillers: dict[int, ir.Expr]) -> None:
    acts = state.watch is None and event[CODE].verb in secrecy_of(state.compiled).acting
    for slot, filler in fillers.items():
        is_thing = isinstance(item_of(filler.type), Kind)
        labels.keep(event, slot, labelled(state, filler, event, acts and is_thing))


def inherit(frame: Frame, event: Frame) -> None:
    """An ability's frame has a copy of its event."""
    given = frame[CODE].given
    for slot, kept in event[LABELS].items():
        if ORIGIN <= slot < ORIGIN + given.stop - given.start:
            labels.keep(frame, given.start + slot - ORIGIN, kept)
    if labels.names(event, frame[ir.THIS]):
        labels.set_label(frame, ir.THIS, labels.BY_NAME)


def take_result(state: State, frame: Frame, call: ir.Call) -> None:
    """After the result is stored."""
    assert call.result_slot is not None
    kept = state.result is not None and (state.result_labels or {}).get(call.verb.result_slot)
    if call.verb.is_builtin:
        kept = None
        if call.verb.name in ("roll", "draw_lot") and state.watch is None and call.arguments[0]:
            sides = range(1, max(flow_of(state).value(call.arguments[0], frame), 1) + 1)
            kept = Labelled(labels.new_pick(state, frame[call.result_slot], sides, 0))
    labels.keep(frame, call.result_slot, kept or None)


def tell(state: State, frame: Frame, slots: Iterable[int], seats: int = EVERYONE) -> None:
    """The picks behind these slots are now known."""
    kept = frame[LABELS]
    labels.tell(state, {part for slot in slots if slot in kept for part in kept[slot].picks}, seats)


def publish(state: State, frame: Frame, slots: tuple[int, ...], written: int | None) -> None:
    """A field in plain sight has changed. The slot that was `written` to it is no secret now."""
    tell(state, frame, slots)
    if written is not None and not any(things_in(frame[written])):
        labels.keep(frame, written, None)


def note_write(state: State, column: int, subject: Thing) -> None:
    """From now on, a thing's name is not enough to know this field while the thing is hidden."""
    everyone = visibility.mask_for(state, None)
    if column not in state.written_unseen and not visibility.is_seen(state, subject, everyone):
        state.written_unseen |= {column}


def moved(state: State, frame: Frame, slots: tuple[int, ...]) -> None:
    """Which place was picked can be seen. Which name was picked cannot, if the card is hidden."""
    kept = frame[LABELS]
    for slot in (one for one in slots if one in kept and kept[one].picks):
        if not (labels.is_by_name(kept[slot].label) and Flow(state).identities(frame[slot])):
            tell(state, frame, (slot,))


def say(state: State, frame: Frame, statement: ir.Say) -> None:
    """A line for named players is told to them on purpose. Any other is veiled."""
    secrecy, message, audience = secrecy_of(state.compiled), statement.message, EVERYONE
    if statement.audience is not None:
        audience = visibility.mask_of_all(
            state, secrecy.evaluators[statement.audience](state, frame)
        )
    if frame[LABELS]:
        tell(state, frame, secrecy.slots[message], audience)
    if not state.keeps_log:
        return
    may_be_secret = frame[LABELS] or secrecy.may_be_secret[message]
    if may_be_secret and state.tracks and statement.audience is None:
        text = veiling.veiled(Flow(state), message, frame)
    else:
        text = secrecy.evaluators[message](state, frame)
    if frame[LABELS] and type(text) is Text:
        text = secrecy.sightings.named(state, frame, statement, text)
    text = text if type(text) is Text else Text(_WHOLE, (text,), ("",), text.value.size)
    state.log_room -= 1 + text.size // _LINE_LENGTH
    if state.log_room < 0:
        raise Fault("too-large", f"the log is longer than {limits.LOG_LINES:,} lines")
    state.log = log.Said(text, audience, log.secrets_in(state, text), state.turn_number), state.log
    if state.tracer is not None and state.is_traced:
        state.tracer.said(state, frame)


def fill_in(state: State, frame: Frame, statement: ir.Say) -> None:
    """Work out a line that nobody will read, for the fault that it may raise."""
    for part in filter(None, (statement.audience, statement.message)):
        secrecy_of(state.compiled).evaluators[part](state, frame)


_WHOLE = ir.Template("{it}", (0,), ("it",))


def draws(blocks: Iterable[ir.Block], compiled: Compiled) -> bool:
    """Whether these lines could be part of drawing the board."""
    drawing = secrecy_of(compiled).drawing
    return any(call.verb in drawing for block in blocks for call in ir.calls_in(block))


def is_unknown(state: State, frame: Frame, expr: ir.Expr) -> bool:
    """On the board, neither side of a test is drawn if the viewer cannot know which holds."""
    flow = Flow(state, state.viewers)
    return flow.is_unknown(flow.label(expr, frame))


def on_board(state: State, frame: Frame, expr: ir.Expr) -> Any:
    return veiling.shown(state, expr, frame, state.viewers if state.blanked else 0)
