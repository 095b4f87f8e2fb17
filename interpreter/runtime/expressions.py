"""Compiling expressions to closures."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from interpreter import limits
from interpreter.check import ir
from interpreter.check.types import TEXT, Kind, ListOf, item_of
from interpreter.runtime import faults, history, lookahead, memory, operations, values
from interpreter.runtime.data import Evaluate, Frame, Text, empty
from interpreter.runtime.faults import Fault
from interpreter.runtime.reads import Fact, Sources
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

_NODES_A_STEP = 4
VARIES: Any = object()
_LIST_WORK = ("without", "starting", "same", "overlap", "holds_named")


class Compiler:
    """Compiles the expressions of one frame, noting their size and the slots they read."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled, self.layout = compiled, compiled.layout
        self.nodes = 0
        self.slots_read: set[int] = set()
        self.remembered_around: Sources | None = None  # what the enclosing table depends on

    def weight_since(self, nodes: int = 0) -> int:
        return 1 + (self.nodes - nodes) // _NODES_A_STEP

    def constant(self, expr: ir.Expr) -> Any:
        """Its value, or VARIES."""
        match expr:
            case ir.Const():
                return expr.value
            case ir.Empty():
                return empty(expr.type)
            case ir.Named():
                return self.layout.copy(expr.definition)
            case ir.Text(arguments=()):
                return Text(expr.template, size=len(expr.template.source))
            case ir.Op(name="list"):
                items = tuple(map(self.constant, expr.arguments))
                return VARIES if any(item is VARIES for item in items) else items
        return VARIES

    def slot(self, expr: ir.Expr) -> int | None:
        """Where it is kept, if it is a plain local."""
        if not isinstance(expr, ir.Local):
            return None
        self.slots_read.add(expr.slot)
        return expr.slot

    def optional(self, expr: ir.Expr | None) -> Evaluate | None:
        return None if expr is None else self(expr)

    def __call__(self, expr: ir.Expr) -> Evaluate:
        self.nodes += 1
        if (value := self.constant(expr)) is not VARIES:
            return lambda state, frame: value
        if (slot := self.slot(expr)) is not None:
            return lambda state, frame: frame[slot]
        match expr:
            case ir.Read():
                return values.read(self, expr)
            case ir.Op() if expr.name in _LIST_WORK:
                return self._remembered(expr, lambda: operations.compile_operation(self, expr))
            case ir.Op():
                return operations.compile_operation(self, expr)
            case ir.Filter():
                return self._remembered(expr, lambda: self._filter(expr))
            case ir.Gather():
                return self._remembered(expr, lambda: self._gather(expr))
            case Fact():
                return expr.holds
            case ir.Text():
                return self._text(expr)
            case ir.Can():
                return lookahead.can(self, expr)
        assert isinstance(expr, ir.Happened)
        return history.happened(self, expr)

    def test(self, expr: ir.Expr) -> Evaluate:
        """For where only truthiness matters, so that things and lists need no converting."""
        if not (isinstance(expr, ir.Op) and expr.name in operations.TESTS):
            return self(expr)
        if expr.name != "exists":
            return operations.compile_logic(self, expr)
        inner = expr.arguments[0]
        if isinstance(inner, ir.Filter):
            return self._remembered(inner, lambda: self._any(inner))
        return self(inner)

    def _remembered(self, expr: ir.Expr, compile_it: Callable[[], Evaluate]) -> Evaluate:
        """Work on a list is worth remembering, if it varies with one small local at most."""
        reads, around = self.compiled.reads, self.remembered_around
        slots = reads.slots(expr)
        used = [one for one in ir.walk(expr) if isinstance(one, ir.Local) and one.slot in slots]
        if len(slots) > 1 or not all(memory.can_be_key(local.type) for local in used):
            return compile_it()
        sources = reads.of_expression(expr)
        if around is not None and sources >= around:
            return compile_it()
        table = self.compiled.register.table_for(sources)
        self.remembered_around = around if table is None else sources
        evaluate = compile_it()
        self.remembered_around = around
        return memory.remembered(table, tuple(slots), evaluate)

    def _loop(
        self, source: ir.Expr, each: ir.Expr, *, test: bool
    ) -> tuple[Evaluate, Evaluate, int]:
        items, before = self(source), self.nodes
        return items, self.test(each) if test else self(each), self.weight_since(before)

    def _filter(self, expr: ir.Filter) -> Evaluate:
        slot = expr.slot
        source, passes, weight = self._loop(expr.items, expr.condition, test=True)

        def kept(state: State, frame: Frame) -> tuple[Any, ...]:
            items = source(state, frame)
            if not items:
                return ()
            state.fuel -= weight * len(items)
            if state.fuel < 0:
                raise faults.out_of_steps()
            found = []
            for item in items:
                frame[slot] = item
                if passes(state, frame):
                    found.append(item)
            return tuple(found)

        return kept

    def _any(self, expr: ir.Filter) -> Evaluate:
        slot = expr.slot
        source, passes, weight = self._loop(expr.items, expr.condition, test=True)

        def any_passes(state: State, frame: Frame) -> bool:
            is_found = False
            for item in source(state, frame):
                state.fuel -= weight
                frame[slot] = item
                if passes(state, frame):
                    is_found = True
                    break
            if state.fuel < 0:
                raise faults.out_of_steps()
            return is_found

        return any_passes

    def _gather(self, expr: ir.Gather) -> Evaluate:
        slot, flatten = expr.slot, isinstance(expr.each.type, ListOf)
        source, each, weight = self._loop(expr.items, expr.each, test=False)

        def gathered(state: State, frame: Frame) -> tuple[Any, ...]:
            found: list[Any] = []
            for item in source(state, frame):
                state.fuel -= weight
                frame[slot] = item
                if flatten:
                    found += each(state, frame)
                    if len(found) > limits.LIST_ITEMS:
                        raise faults.too_long(expr.span)
                else:
                    found.append(each(state, frame))
            state.fuel -= len(found) >> 4
            if state.fuel < 0:
                raise faults.out_of_steps()
            return tuple(found)

        return gathered

    def _text(self, expr: ir.Text) -> Evaluate:
        template, size = expr.template, len(expr.template.source)
        fillers = [self(argument) for argument in expr.arguments]
        types = [argument.type for argument in expr.arguments]
        nouns = tuple(item.name if isinstance(item, Kind) else "" for item in map(item_of, types))
        if not any(type_ == TEXT or isinstance(type_, ListOf) for type_ in types):
            return lambda state, frame: Text(
                template, tuple([fill(state, frame) for fill in fillers]), nouns, size
            )

        def measured(state: State, frame: Frame) -> Text:
            arguments = tuple([fill(state, frame) for fill in fillers])
            total, depth = size, 0
            for argument in arguments:
                for item in argument if type(argument) is tuple else (argument,):
                    total += 1
                    if type(item) is Text:
                        total, depth = total + item.size, max(depth, item.depth + 1)
            state.spend(total >> 6)
            if total > limits.TEXT_CHARACTERS:
                message = f"a text grew past {limits.TEXT_CHARACTERS:,} characters"
                raise Fault("too-large", message, expr.span)
            if depth > limits.TEXT_DEPTH:
                message = f"a text holds other texts more than {limits.TEXT_DEPTH} deep"
                raise Fault("too-large", message, expr.span, "Gather the pieces in a list.")
            return Text(template, arguments, nouns, total, depth)

        return measured
