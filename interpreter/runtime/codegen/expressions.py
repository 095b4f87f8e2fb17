"""Writing expressions. Each gives a Python expression, after any lines that it needs first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.types import TEXT, TRUTH, Kind, ListOf, item_of
from interpreter.runtime import functions
from interpreter.runtime.codegen import lengths, lightness, operations, readings
from interpreter.runtime.codegen.constants import VARIES, constant
from interpreter.runtime.codegen.dependencies import Fact, Sources
from interpreter.runtime.codegen.lengths import FEW_ITEMS
from interpreter.runtime.codegen.script import Script, lazily, tuple_of
from interpreter.runtime.codegen.weights import is_brief, weight
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state import memo
from interpreter.runtime.state.data import NOTHING, Evaluate, Text
from interpreter.runtime.vm import faults

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

# Python limits both sorts of nesting. What lies deeper gets a function of its own.
_DEEPEST_BLOCK: Final = 14
_DEEPEST_EXPRESSION: Final = 16
_MOST_SIDES: Final = 3
SHORT_LIST: Final = 31  # going through one is covered by the weight of the expression


class Compiler:
    """Turns expressions into functions of a state and a frame."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled

    def __call__(self, expr: ir.Expr) -> Evaluate:
        if (value := constant(self.compiled.layout, expr)) is not VARIES:
            return lambda state, frame: value
        return self._function(Writer.value, expr)

    def test(self, expr: ir.Expr) -> Evaluate:
        return self._function(Writer.test, expr)

    def optional(self, expr: ir.Expr | None) -> Evaluate | None:
        return None if expr is None else self(expr)

    def _function(self, write: Callable[[Writer, ir.Expr], str], expr: ir.Expr) -> Evaluate:
        def script() -> Script:
            out = Writer(self.compiled, "frame", frame="frame")
            out.give(write(out, expr))
            return out

        return lazily(script)


class Writer(Script):
    """A slot is read from `slots` if it is there, and else from the list named `frame`."""

    def __init__(self, compiled: Compiled, *parameters: str, frame: str | None = None) -> None:
        super().__init__(*parameters)
        self.compiled, self.frame = compiled, frame
        self.slots: dict[int, str] = {}
        self.remembered_around: Sources | None = None  # what the enclosing table depends on
        self._nesting = 0
        self._ready: dict[ir.Expr, str] = {}  # worked out before the loop that they stand in
        self._is_long: dict[ir.Expr, str] = {}
        self._awaited: dict[ir.Expr, str] = {}  # kept from the first round that reaches them

    def slot(self, at: int) -> str:
        return self.slots.get(at) or (f"{self.frame}[{at}]" if self.frame else self.name(NOTHING))

    @contextmanager
    def binding(self, slots: Mapping[int, str]) -> Iterator[None]:
        before, self.slots = self.slots, {**self.slots, **slots}
        yield
        self.slots = before

    def spend(self, steps: int | str, *, checks: bool = True) -> None:
        self.line(f"state.fuel -= {steps}")
        if checks:
            self.line(f"if state.fuel < 0: raise {self.name(faults.out_of_steps)}()")

    @contextmanager
    def _going_through(
        self, items: str, slot: int, each: ir.Expr, *, is_entered: bool = False
    ) -> Iterator[str]:
        """The inside of a loop. Gives the name of its item. `is_entered`: it is sure of one."""
        around = dict(self._ready), dict(self._is_long), dict(self._awaited)
        for part, is_harmless in lightness.steady_parts(self.compiled, each, slot):
            if part in self._ready or part in self._awaited:
                continue
            if not (is_harmless or (is_entered and lightness.is_read_first(each, part))):
                self._awaited[part] = self.temporary("None")
                if isinstance(part.type, ListOf):
                    self._is_long[part] = self.temporary()
                continue
            self._ready[part] = held = self.hold(self.value(part))
            if isinstance(part.type, ListOf) and not self._is_short(part, SHORT_LIST):
                self._is_long[part] = self.temporary(f"len({held}) > {SHORT_LIST}")
        item = self.temporary()
        with self.under(f"for {item} in {items}"), self.binding({slot: item}):
            yield item
        self._ready, self._is_long, self._awaited = around

    def _is_short(self, items: ir.Expr, most: int = FEW_ITEMS) -> bool:
        return lengths.is_short(self.compiled, items, most)

    def _spend_on_each(self, whole: ir.Expr, items: str, each: ir.Expr) -> None:
        steps = f"{weight(each)} * len({items})"
        if not is_brief(each):
            self.spend(steps)
        elif not self._is_short(whole):
            self.line(f"if len({items}) > {FEW_ITEMS}: state.spend({steps})")

    def charged(self, items: ir.Expr, shift: int = 3) -> str:
        """A list that is about to be gone through, at a step for every 2**shift items."""
        held = self.hold(self.value(items))
        if not self._is_short(items, SHORT_LIST):
            is_long = self._is_long.get(items) or f"len({held}) > {SHORT_LIST}"
            self.line(f"if {is_long}: state.spend(len({held}) >> {shift})")
        return held

    def value(self, expr: ir.Expr) -> str:
        if isinstance(expr, ir.Local):
            return self.slot(expr.slot)
        if expr in self._ready:
            return self._ready[expr]
        if (value := constant(self.compiled.layout, expr)) is not VARIES:
            return self.name(value)
        if kept := self._awaited.get(expr):
            with self.under(f"if {kept} is None"):
                self.line(f"{kept} = {self._nested(Writer._value, expr)}")
                if is_long := self._is_long.get(expr):
                    self.line(f"{is_long} = len({kept}) > {SHORT_LIST}")
            return kept
        return self._nested(Writer._value, expr)

    def test(self, expr: ir.Expr) -> str:
        """For where only truthiness matters, so that things and lists need no converting."""
        if isinstance(expr, ir.Op) and expr.name in operations.TESTS and expr not in self._ready:
            return self._nested(Writer._test, expr)
        return self.value(expr)

    @contextmanager
    def only_if(self, expr: ir.Expr, *, holds: bool = True) -> Iterator[None]:
        """A block under a test. The sides of an `and` are tested in turn, with no variable."""
        sides = operations.flattened("and" if holds else "or", expr)
        with ExitStack() as blocks:
            for side in sides if len(sides) <= _MOST_SIDES else [expr]:
                test = self.test(side)
                if test != str(holds):
                    blocks.enter_context(self.under(f"if {test}" if holds else f"if not {test}"))
            yield

    def _nested(self, write: Callable[[Writer, ir.Expr], str], expr: ir.Expr) -> str:
        if self._nesting < _DEEPEST_EXPRESSION and self.depth < _DEEPEST_BLOCK:
            self._nesting += 1
            text = write(self, expr)
            self._nesting -= 1
            return text
        compiled, slots = self.compiled, sorted(self.compiled.reads.slots(expr))

        def script() -> Script:
            out = Writer(compiled, *(f"v{slot}" for slot in slots))
            out.slots = {slot: f"v{slot}" for slot in slots}
            out.give(write(out, expr))
            return out

        return self.call(lazily(script), *map(self.slot, slots))

    def _value(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Read():
                return readings.read(self, expr)
            case ir.Op() if expr.name in lightness.LIST_WORK:
                return self._remembered(expr, lambda: operations.operation(self, expr))
            case ir.Op(name="first", arguments=(ir.Filter() as wanted, default)):
                return self._remembered(expr, lambda: self._first(wanted, self.value(default)))
            case ir.Op():
                return operations.operation(self, expr)
            case ir.Filter():
                return self._remembered(expr, lambda: self._filter(expr))
            case ir.Gather():
                return self._remembered(expr, lambda: self._gather(expr))
            case Fact():
                return expr.write(self)
            case ir.Text():
                return self._text(expr)
            case ir.Can(after=None):
                alone = self.compiled.alone[expr.call]
                return self.call(alone.is_allowed, *map(self.slot, alone.slots_read))
            case ir.Can(after=ir.Call() as first):
                frames = [self.compiled.alone[one].frame_in(self) for one in (expr.call, first)]
                return self.call(lookahead.is_allowed_afterwards, *frames)
        assert isinstance(expr, ir.Happened)
        since = "0" if expr.since is None else self._latest(expr.since, "0")
        return f"({self._latest(expr.pattern, since)} > 0)"

    def _test(self, expr: ir.Expr) -> str:
        assert isinstance(expr, ir.Op)
        if expr.name != "exists":
            return operations.logic(self, expr)
        (inner,) = expr.arguments
        if isinstance(inner, ir.Filter):
            return self._remembered(expr, lambda: self._first(inner, "False", found="True"))
        return self.has_items(inner)

    def has_items(self, items: ir.Expr) -> str:
        """Of two lists joined, the second is worked out only if the first is empty."""
        if not isinstance(items, ir.Op) or items in self._ready:
            return self.value(items)
        if items.name == "join":
            sides = (ir.Op(one.span, TRUTH, Operator.EXISTS, (one,)) for one in items.arguments)
            return self.test(ir.Op(items.span, TRUTH, Operator.OR, tuple(sides)))
        if items.name == "without" and self.compiled.reads.slots(items):
            whole, unwanted = (self.charged(one, shift=2) for one in items.arguments)
            return f"(not {{*{unwanted}}}.issuperset({whole}) if {unwanted} else {whole})"
        return self.value(items)

    def _remembered(self, expr: ir.Expr, write: Callable[[], str]) -> str:
        """Work on a list is worth remembering, if it varies with one small local at most."""
        plan, around = self.compiled.register.memo_of(expr), self.remembered_around
        if plan is None:
            return write()
        has_table = self.compiled.register.has_table(expr)
        if not (has_table or _gains_from_own_table(expr, plan, around)):
            return write()
        if (table := self.compiled.register.table_for(expr, plan.sources)) is None:
            return write()
        key = None if plan.slot is None else self.hold(self.slot(plan.slot))

        def afresh() -> str:
            self.remembered_around = plan.sources
            value = self.hold(write())
            self.remembered_around = around
            is_short = self._is_short(expr, memo.LONGEST_RESULT)
            self.keep(table, key, value, may_be_long=isinstance(expr.type, ListOf) and not is_short)
            return value

        return self.recall(table, key, afresh)

    def recall(self, table: int, key: str | None, afresh: Callable[[], str]) -> str:
        """A table with no key holds its one result itself."""
        found = self.temporary(f"tables[{table}]" + ("" if key is None else f".get({key})"))
        with self.under(f"if {found} is {self.name(memo.EMPTY if key is None else None)}"):
            self.line(f"{found} = {afresh()}")
        return found

    def keep(self, table: int, key: str | None, value: str, *, may_be_long: bool = False) -> None:
        note = f"state.filled |= {1 << table}"
        if key is None:
            self.line(f"tables[{table}] = {value}")
            self.line(note)
            return
        with self.when(f"len({value}) <= {memo.LONGEST_RESULT}" if may_be_long else "True"):
            results = self.temporary(f"tables[{table}]")
            with self.under(f"if {results} and len({results}) < {memo.MOST_RESULTS}"):
                self.line(f"{results}[{key}] = {value}")
            with self.under("else"):
                self.line(f"tables[{table}] = {{{key}: {value}}}")
                self.line(note)

    def _filter(self, expr: ir.Filter) -> str:
        items, kept = self.hold(self.value(expr.items)), self.temporary("()")
        is_short = self._is_short(expr.items)
        with self.under(f"if {items}"):
            self._spend_on_each(expr.items, items, expr.condition)
            if not is_short:
                self.line(f"{kept} = []")
            with (
                self._going_through(items, expr.slot, expr.condition, is_entered=True) as item,
                self.only_if(expr.condition),
            ):
                self.line(f"{kept} += ({item},)" if is_short else f"{kept}.append({item})")
            if not is_short:
                self.line(f"{kept} = tuple({kept})")
        return kept

    def _first(self, expr: ir.Filter, otherwise: str, found: str | None = None) -> str:
        """Stops at the first item that passes, and gives it, or else `found`."""
        items, result = self.hold(self.value(expr.items)), self.temporary(otherwise)
        is_counted = "True"
        if is_brief(expr.condition):
            is_short = self._is_short(expr.items)
            is_counted = "" if is_short else self.temporary(f"len({items}) > {FEW_ITEMS}")
        with self._going_through(items, expr.slot, expr.condition) as item:
            if is_counted:
                with self.when(is_counted):
                    self.spend(weight(expr.condition))
            with self.only_if(expr.condition):
                self.line(f"{result} = {found or item}")
                self.line("break")
        return result

    def _gather(self, expr: ir.Gather) -> str:
        items, found = self.hold(self.value(expr.items)), self.temporary("[]")
        self._spend_on_each(expr.items, items, expr.each)
        if not isinstance(expr.each.type, ListOf):
            with self._going_through(items, expr.slot, expr.each):
                self.line(f"{found}.append({self.value(expr.each)})")
            return self.temporary(f"tuple({found})")
        paying = self.call(functions.pay_for_joining, found, 4, self.name(expr.span))
        with self._going_through(items, expr.slot, expr.each):
            more = self.hold(self.value(expr.each))
            with self.under(f"if {more}"):
                self.line(f"{found} += {more}")
                self.line(f"if len({found}) > {limits.LIST_ITEMS}: break")
        self.line(f"if len({found}) > {min(SHORT_LIST, limits.LIST_ITEMS)}: {paying}")
        return self.temporary(f"tuple({found})")

    def _text(self, expr: ir.Text) -> str:
        types = [argument.type for argument in expr.arguments]
        nouns = tuple(item.name if isinstance(item, Kind) else "" for item in map(item_of, types))
        arguments = tuple_of([self.value(argument) for argument in expr.arguments])
        parts = f"{self.name(expr.template)}, {arguments}, {self.name(nouns)}"
        if any(type_ == TEXT or isinstance(type_, ListOf) for type_ in types):
            return self.call(functions.measured_text, parts, self.name(expr.span))
        return f"{self.name(Text)}({parts}, {len(expr.template.source)})"

    def _latest(self, pattern: ir.Pattern, since: str) -> str:
        """When the pattern last matched, if that was after a given time; else 0."""
        chain = self.temporary(f"state.history.get({pattern.verb.index})")
        found, stamp, past = self.temporary("0"), self.temporary(), self.temporary()
        event = {pattern.base + at: f"{past}[{at}]" for at in range(pattern.verb.event_width)}
        with self.under(f"while {chain} is not None"), self.binding(event):
            self.line(f"({stamp}, {past}, _), {chain} = {chain}")
            self.line(f"if {stamp} <= {since}: break")
            self.spend(weight(pattern.test))
            with self.under(f"if {self.test(pattern.test) if pattern.test else True}"):
                self.line(f"{found} = {stamp}")
                self.line("break")
        return found


def _gains_from_own_table(expr: ir.Expr, plan: memo.Memo, around: Sources | None) -> bool:
    """`around` is what spoils the table that it stands in, if there is one."""
    if around is None:
        return plan.slot is None or lightness.has_loop(expr)
    return plan.slot is None and lightness.has_loop(expr) and not plan.sources >= around
