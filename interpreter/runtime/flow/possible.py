"""All that a list might hold, for all that a seat knows. Its options are drawn from that."""

from __future__ import annotations

from itertools import product
from operator import add, mul, sub
from typing import Any, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import LABELS
from interpreter.program.operators import BY_KEY, Function, Operator
from interpreter.program.types import NUMBER, TRUTH, Enum, Kind, ListOf, Type, item_of
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, column_of, fixed_bound
from interpreter.runtime.data import Frame, Thing, thing
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.flow.base import bound
from interpreter.runtime.state import labels

Items = tuple[Any, ...]
_ARITHMETIC: Final[dict[object, Any]] = {
    Operator.ADD: add,
    Operator.SUBTRACT: sub,
    Operator.MULTIPLY: mul,
}


def possible(flow: Flow, expr: ir.Expr, frame: Frame) -> Items | None:
    """The items of a list, or the values of anything else. None if there is no telling."""
    if not flow.is_unknown(flow.label(expr, frame)):
        value = flow.value(expr, frame)
        return value if isinstance(expr.type, ListOf) else (value,)
    found = _by_structure(flow, expr, frame)
    return _everything(flow, item_of(expr.type) or expr.type) if found is None else found


def _by_structure(flow: Flow, expr: ir.Expr, frame: Frame) -> Items | None:
    match expr:
        case ir.Local() if expr.slot in frame[LABELS]:
            outline = frame[LABELS][expr.slot].to(flow.only)[1]
            return outline if type(outline) is tuple else None
        case ir.Filter() | ir.Gather():
            return _of_each(flow, expr, frame)
        case ir.Read():
            return _of_field(flow, expr, frame)
        case ir.Op(name=Operator.IF, arguments=(test, one, other)):
            if flow.is_unknown(flow.label(test, frame)):
                return _joined([possible(flow, side, frame) for side in (one, other)])
            return possible(flow, one if flow.value(test, frame) else other, frame)
        case ir.Op(name=Operator.JOIN | Operator.LIST | Operator.WRAP_THING):
            found = _joined([possible(flow, one, frame) for one in expr.arguments])
            return found and tuple([one for one in found if one or type(one) is not Thing])
        case ir.Op(name=Operator.WITHOUT, arguments=(whole, unwanted)):
            items, label = possible(flow, whole, frame), flow.label(unwanted, frame)
            gone = () if flow.is_unknown(label) else flow.value(unwanted, frame)
            return items and tuple(
                [one for one in items if one not in gone or flow.identities(one)]
            )
        case ir.Op(name=Function.FIRST | Function.LAST | Function.NTH | Operator.FIRST_FEW):
            return possible(flow, expr.arguments[0], frame)
        case ir.Op(name=name, arguments=(ir.Gather() as keys,)) if name in BY_KEY:
            return possible(flow, keys.items, frame)  # in an order that tells nothing of the keys
        case ir.Op(name=Function.STARTING | Function.REVERSED):
            return possible(flow, expr.arguments[0], frame)
        case ir.Op(name=Function.COUNT, arguments=(whole,)):
            items = possible(flow, whole, frame)
            return None if items is None else tuple(range(len(items) + 1))
        case ir.Op(name=Function.MIN | Function.MAX, arguments=(numbers,)):
            return possible(flow, numbers, frame)
        case ir.Op(name=name, arguments=(one, other)) if expr.type in (NUMBER, ListOf(NUMBER)):
            left, right = possible(flow, one, frame), possible(flow, other, frame)
            if not left or not right or len(left) * len(right) > limits.LIST_ITEMS:
                return None
            flow.state.spend(len(left) * len(right))
            if name in _ARITHMETIC:
                return tuple(sorted({_ARITHMETIC[name](*pair) for pair in product(left, right)}))
            if name is Function.REMAINDER and 0 not in right:
                return tuple(sorted({one % other for one, other in product(left, right)}))
            is_range = name in (Operator.RANGE, Function.RANGE)
            if is_range and max(right) - min(left) < limits.LIST_ITEMS:
                return tuple(range(min(left), max(right) + 1))
    return None


def _joined(lists: list[Items | None]) -> Items | None:
    known = [one for one in lists if one is not None]
    return sum(known, ()) if len(known) == len(lists) else None


def _of_each(flow: Flow, loop: ir.Filter | ir.Gather, frame: Frame) -> Items | None:
    items = possible(flow, loop.items, frame)
    if items is None:
        return None
    how = flow.label(loop.items, frame) & frozenset(labels.Reference)
    frames = [bound(frame, loop.slot, item, how) for item in items]
    if isinstance(loop, ir.Gather):
        return _joined([possible(flow, loop.each, inner) for inner in frames])
    return tuple(
        inner[loop.slot]
        for inner in frames
        if flow.is_unknown(flow.label(loop.condition, inner)) or flow.value(loop.condition, inner)
    )


def _of_field(flow: Flow, read: ir.Read, frame: Frame) -> Items | None:
    field, state = read.field, flow.state
    lowest, highest = fixed_bound(field.at_least), fixed_bound(field.at_most)
    if lowest is not None and highest is not None and highest - lowest < limits.LIST_ITEMS:
        return tuple(range(lowest, highest + 1))
    if flow.is_unknown(flow.label(read.subject, frame)) or field in flow.compiled.modified:
        return None
    own = flow.formula_frame(read, frame)
    if not flow.identities(own[ir.THIS]):
        formula = flow.formula_of(field, own[ir.THIS]) if field.derived else None
        return possible(flow, formula.expr, own) if formula else None
    if field.derived or field.is_zone or isinstance(field.type, ListOf | Kind):
        return None
    # It is hidden, so it could have what is printed on any thing of its sort.
    rows = sorted(flow.compiled.layout.printed_as[field.kind])
    kind = read.subject.type if read.subject else None
    models, printed = state.columns[MODEL], state.printed[column_of(field)]
    values = dict.fromkeys(printed[row] for row in rows if kind in models[row].kind.lineage)
    return tuple(sorted(values) if field.type == NUMBER else values)


def _everything(flow: Flow, type_: Type) -> Items | None:
    """Hidden things come in the order of their places, which tells nothing of what they are."""
    state = flow.state
    if isinstance(type_, Enum):
        return tuple(type_.members)
    if type_ == TRUTH:
        return True, False
    if not isinstance(type_, Kind):
        return None
    state.spend(len(state.columns[LINEAGE]))
    rows = map(thing, range(len(state.columns[LINEAGE])))
    seen = [
        one for one in rows if type_ in state.columns[LINEAGE][one] and not flow.identities(one)
    ]
    zones = sorted(state.compiled.layout.secret) if flow.secrecy.can_hide(type_) else ()
    held = (one for zone in zones for items in state.columns[zone] for one in items)
    return (*seen, *filter(flow.identities, held))
