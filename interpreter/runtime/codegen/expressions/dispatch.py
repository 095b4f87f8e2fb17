"""Generating each sort of expression."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, assert_never

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import LABELS, ORIGIN
from interpreter.program.operators import Function, Operator
from interpreter.program.types import TEXT, TRUTH, Kind, ListOf, item_of
from interpreter.runtime import functions
from interpreter.runtime.codegen.expressions import inlining, operations, readings
from interpreter.runtime.codegen.expressions.constants import VARIES, constant
from interpreter.runtime.codegen.expressions.writer import SHORT_LIST, Writer, variable
from interpreter.runtime.codegen.script import Script, lazily, tuple_of
from interpreter.runtime.compiled.dependencies import Sources
from interpreter.runtime.compiled.memo_index import MemoPlan
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import NOTHING, Text
from interpreter.runtime.state import history
from interpreter.runtime.vm import lookahead

# Python limits both sorts of nesting. What lies deeper gets a function of its own.
_DEEPEST_BLOCK: Final = 14
_DEEPEST_EXPRESSION: Final = 16
_BY_KEY: Final[dict[object, Callable[..., object]]] = {
    Function.SORTED: functions.sorted_by,
    Function.HIGHEST: functions.highest,
    Function.LOWEST: functions.lowest,
    Function.DISTINCT: functions.distinct,
}


class ExpressionWriter(Writer):
    _nesting = 0

    def value(self, expr: ir.Expr) -> str:
        return self._nested(ExpressionWriter._value, expr)

    def test(self, expr: ir.Expr) -> str:
        return self._nested(ExpressionWriter._test, expr)

    def _nested(self, write: Callable[[ExpressionWriter, ir.Expr], str], expr: ir.Expr) -> str:
        has_room = self._nesting < _DEEPEST_EXPRESSION and self.depth < _DEEPEST_BLOCK
        if has_room or isinstance(expr, ir.Local | ir.Const):
            self._nesting += 1
            text = write(self, expr)
            self._nesting -= 1
            return text
        compiled, slots = self.compiled, sorted(self.compiled.dependencies.slots(expr))

        def script() -> Script:
            out = ExpressionWriter(compiled, *map(variable, slots))
            out.slots = {slot: variable(slot) for slot in slots}
            out.give(write(out, expr))
            return out

        return self.call(lazily(script), *map(self.slot, slots))

    def _value(self, expr: ir.Expr) -> str:
        known = constant(self.compiled.layout, expr)
        match expr:
            case ir.Const() | ir.Empty() | ir.Named():
                return self.name(known)
            case ir.Text() | ir.Op() if known is not VARIES:
                return self.name(known)
            case ir.Text():
                return self._text(expr)
            case ir.Local():
                return self.slot(expr.slot)
            case ir.Read():
                return readings.read(self, expr)
            case ir.Op(name=Function.FIRST, arguments=(ir.Filter() as wanted, default)):
                return self._memoized(expr, lambda: self._first(wanted, self.value(default)))
            case ir.Op(name=name, arguments=(ir.Gather() as keys,)) if name in _BY_KEY:
                return self._memoized(expr, lambda: self._by_key(_BY_KEY[name], keys))
            case ir.Op() if expr.name in inlining.LIST_WORK:
                return self._memoized(expr, lambda: operations.operation(self, expr))
            case ir.Op():
                return operations.operation(self, expr)
            case ir.Filter():
                return self._memoized(expr, lambda: self._filter(expr))
            case ir.Gather():
                return self._memoized(expr, lambda: self._gather(expr))
            case ir.Can():
                if expr.after is None:
                    return self.call(lookahead.is_allowed, self._phrase(expr.call))
                frames = self._phrase(expr.call), self._phrase(expr.after)
                return self.call(lookahead.is_allowed_afterwards, *frames)
            case ir.Happened():
                since = "0" if expr.since is None else self._latest(expr.since, "0")
                is_early = expr in self.compiled.asked_beforehand
                return f"({self._latest(expr.pattern, since, is_early)} > 0)"
            case _:
                assert_never(expr)

    def _test(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Op(name=Operator.AND | Operator.OR):
                return operations.logic(self, expr)
            case ir.Op(name=Operator.EXISTS, arguments=(ir.Filter() as wanted,)):
                return self._memoized(expr, lambda: self._first(wanted, "False", found="True"))
            case ir.Op(name=Operator.EXISTS, arguments=(items,)):
                return self.has_items(items)
        return self._value(expr)

    def has_items(self, items: ir.Expr) -> str:
        """Of two lists joined, the second is worked out only if the first is empty."""
        if isinstance(items, ir.Op) and items.name is Operator.JOIN:
            sides = (ir.Op(one.span, TRUTH, Operator.EXISTS, (one,)) for one in items.arguments)
            return self.test(ir.Op(items.span, TRUTH, Operator.OR, tuple(sides)))
        return self.value(items)

    def _phrase(self, call: ir.Call) -> str:
        """A frame that does just this phrase."""
        read = self.compiled.dependencies.slots(call)
        slots = range(LABELS, max([ORIGIN, *read]) + 1)
        held = [self.slot(at) if at in read else self.name(NOTHING) for at in slots]
        return f"[{self.name(self.compiled.phrases[call])}, 0, {', '.join(held)}]"

    def _memoized(self, expr: ir.Expr, write: Callable[[], str]) -> str:
        """Work on a list is worth keeping, if it varies with one small local at most."""
        memo, around = self.compiled.memo, self.memoized_on
        plan = memo.plan_for(expr)
        if plan is None or not (memo.has_table(expr) or _gains_from_table(expr, plan, around)):
            return write()
        if (table := memo.table_for(expr, plan.sources)) is None:
            return write()
        key = None if plan.slot is None else self.hold(self.slot(plan.slot))

        def afresh() -> str:
            self.memoized_on = plan.sources
            value = self.hold(write())
            self.memoized_on = around
            self.keep(table, key, value, is_list=isinstance(expr.type, ListOf))
            return value

        return self.recall(table, key, afresh)

    @contextmanager
    def _each(self, loop: ir.Filter | ir.Gather, each: ir.Expr | None) -> Iterator[str]:
        """The inside of a loop, paying first for `each` of all its items. Gives the item's name."""
        items, item = self.hold(self.value(loop.items)), self.temporary()
        if each is not None:
            self.spend(f"{weight(each)} * len({items})")
        with self.under(f"for {item} in {items}"), self.binding({loop.slot: item}):
            yield item

    def _filter(self, expr: ir.Filter) -> str:
        kept = self.temporary("[]")
        with self._each(expr, expr.condition) as item:
            self.line(f"if {self.test(expr.condition)}: {kept}.append({item})")
        return self.temporary(f"tuple({kept})")

    def _first(self, expr: ir.Filter, otherwise: str, found: str | None = None) -> str:
        """Stops at the first item that passes, and gives it, or else `found`."""
        result = self.temporary(otherwise)
        with self._each(expr, None) as item:
            self.spend(weight(expr.condition))
            with self.when(self.test(expr.condition)):
                self.line(f"{result} = {found or item}")
                self.line("break")
        return result

    def _gather(self, expr: ir.Gather) -> str:
        found, is_nested = self.temporary("[]"), isinstance(expr.each.type, ListOf)
        with self._each(expr, expr.each):
            more = self.value(expr.each)
            self.line(f"{found} += {more}" if is_nested else f"{found}.append({more})")
            if is_nested:
                self.line(f"if len({found}) > {limits.LIST_ITEMS}: break")
        if is_nested:
            paying = self.call(functions.pay_for_joining, found, 4, self.name(expr.span))
            self.line(f"if len({found}) > {min(SHORT_LIST, limits.LIST_ITEMS)}: {paying}")
        return self.temporary(f"tuple({found})")

    def _by_key(self, function: Callable[..., object], keys: ir.Gather) -> str:
        items, found = self.temporary("[]"), self.temporary("[]")
        with self._each(keys, keys.each) as item:
            self.line(f"{found}.append({self.value(keys.each)})")
            self.line(f"{items}.append({item})")
        return self.temporary(self.call(function, items, found))

    def _text(self, expr: ir.Text) -> str:
        types = [argument.type for argument in expr.arguments]
        nouns = tuple(item.name if isinstance(item, Kind) else "" for item in map(item_of, types))
        arguments = tuple_of([self.value(argument) for argument in expr.arguments])
        parts = f"{self.name(expr.template)}, {arguments}, {self.name(nouns)}"
        if any(type_ == TEXT or isinstance(type_, ListOf) for type_ in types):
            return self.call(functions.measured_text, parts, self.name(expr.span))
        return f"{self.name(Text)}({parts}, {len(expr.template.source)})"

    def _latest(self, pattern: ir.Pattern, since: str, skips_running: bool = False) -> str:
        """When the pattern last matched, if that was after a given time; else 0."""
        running = self.temporary(self.call(history.running)) if skips_running else None
        chain = self.temporary(f"state.history.get({pattern.verb.index})")
        found, past = self.temporary("0"), self.temporary()
        width = range(pattern.verb.event_width)
        event = {pattern.base + at: f"{past}.event[{at}]" for at in width}
        with self.under(f"while {chain} is not None"), self.binding(event):
            self.line(f"{past}, {chain} = {chain}")
            self.line(f"if {past}.stamp <= {since}: break")
            if running:
                self.line(f"if {past}.stamp == {running}: continue")
            self.spend(weight(pattern.test))
            with self.when(self.test(pattern.test) if pattern.test else "True"):
                self.line(f"{found} = {past}.stamp")
                self.line("break")
        return found


def _gains_from_table(expr: ir.Expr, plan: MemoPlan, around: Sources | None) -> bool:
    """`around` is what the table that it stands in depends on, if there is one."""
    if around is None:
        return plan.slot is None or inlining.has_loop(expr)
    return plan.slot is None and inlining.has_loop(expr) and not plan.sources >= around
