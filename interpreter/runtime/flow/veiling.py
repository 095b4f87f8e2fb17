"""Texts whose secret parts are veiled, so that each reader gets "?" for what they cannot know."""

from __future__ import annotations

from typing import Any, Final

from attrs import evolve

from interpreter.program import ir
from interpreter.program.ir import LABELS, THIS
from interpreter.program.model import Field
from interpreter.program.operators import Operator
from interpreter.program.types import TEXT, Kind, ListOf, Type, item_of
from interpreter.runtime.data import HIDDEN, Frame, Text, Thing, empty, literal
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.flow.base import bound
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.runtime.state import labels
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import Label, Veiled

UNKNOWN: Final = literal("?")


def veiled(flow: Flow, expr: ir.Expr, frame: Frame) -> Any:
    """The expression's value. Of a text, only the parts that are secret are `Veiled`."""
    label = flow.label(expr, frame)
    if not labels.has_secrets(label):
        return flow.value(expr, frame)
    match expr if item_of(expr.type) == TEXT else None:
        case ir.Text() as text:
            parts = tuple([veiled(flow, one, frame) for one in text.arguments])
            if all(type(part) is not Veiled or part.value is not UNKNOWN for part in parts):
                return evolve(flow.value(text, frame), arguments=parts)
            return Text(text.template, parts, ("",) * len(parts), len(text.template.source))
        case ir.Local(slot=slot) if (outline := frame[LABELS][slot].to(flow.only)[1]) is not None:
            return outline
        case ir.Op(name=Operator.IF, arguments=(test, one, other)):
            taken = one if flow.value(test, frame) else other
            return _under(flow.label(test, frame), veiled(flow, taken, frame))
        case ir.Op(name=Operator.LIST, arguments=items):
            return tuple([veiled(flow, one, frame) for one in items])
        case ir.Op(name=Operator.JOIN, arguments=sides):
            return sum((_listed(veiled(flow, one, frame)) for one in sides), ())
        case ir.Gather(slot=slot, items=whole, each=each):
            how = flow.label(whole, frame)
            inner = (bound(frame, slot, one, how) for one in flow.value(whole, frame))
            found = (_listed(veiled(flow, each, one)) for one in inner)
            return _under(how, tuple([one for several in found for one in several]))
        case ir.Read(field=field) as read if field.derived:
            own = flow.formula_frame(read, frame)
            return _under(flow.label(read.subject, frame), veiled_field(flow, field, own))
    return Veiled(_value(flow, expr, frame), label)


def veiled_field(flow: Flow, field: Field, own: Frame) -> Any:
    subject, value = own[THIS], flow.compiled.values[field]
    formula = flow.formula_of(field, subject)
    if formula is None or flow.identities(subject) or flow.state.live[value.key]:
        given = own[ir.FIRST_LOCAL : ir.FIRST_LOCAL + len(field.parameters)]
        whole = value.work_out(flow.state, subject, own[ir.YOU], *given)
        return _under(flow.of_field(field, own), whole)
    return veiled(flow, formula.expr, own)


def _value(flow: Flow, expr: ir.Expr, frame: Frame) -> Any:
    """In a masked copy it is worked out from blanks, and so may fail where the truth would not."""
    try:
        return flow.value(expr, frame)
    except Fault:
        if not flow.state.blanked:
            raise
        return UNKNOWN


def _under(label: Label, value: Any) -> Any:
    return Veiled(value, label) if labels.has_secrets(label) else value


def _listed(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


def unveiled(state: State, value: Any, observers: int) -> Any:
    """For one reader, now."""
    if type(value) is Veiled:
        is_known = labels.knowers(state, value.label) & observers == observers
        return unveiled(state, value.value, observers) if is_known else UNKNOWN
    if type(value) is tuple:
        return tuple([unveiled(state, one, observers) for one in value])
    if type(value) is Text and value.arguments:
        return evolve(value, arguments=unveiled(state, value.arguments, observers))
    return value


def shown(state: State, expr: ir.Expr, frame: Frame, observers: int) -> Any:
    """The value, with "?" for what the observers cannot know. It keeps to its type."""
    if not state.tracks:
        return secrecy_of(state.compiled).evaluators[expr](state, frame)
    flow = Flow(state, observers)
    return _of_type(unveiled(state, veiled(flow, expr, frame), observers), expr.type)


def shown_field(state: State, name: str, subject: Thing, observers: int) -> Any:
    """A built-in value of a thing, such as its label."""
    value = state.compiled.value(name)
    own = value.frame_for(subject)
    own[ir.YOU] = state.compiled.value("controller").of(state, subject)
    if not (state.tracks and value.field.derived):
        return value.of(state, subject)
    return unveiled(state, veiled_field(Flow(state, observers), value.field, own), observers)


def _of_type(value: Any, type_: Type) -> Any:
    if value is not UNKNOWN or type_ == TEXT:
        return value
    if isinstance(type_, ListOf):
        item = _of_type(value, type_.item)
        return (item,) if item else ()
    return HIDDEN if isinstance(type_, Kind) else empty(type_)
