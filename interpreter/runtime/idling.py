"""Telling, without running it, that a verb would do nothing.

Games call verbs such as "settle any deaths" many times a turn, and nearly always for nothing. The
test is written from the verb's body, and remembered. When in doubt, it says that the verb is busy.
"""

# A `Fact` stands among expressions, but is not one of `ir.Expr`.
# mypy: disable-error-code="list-item, misc, comparison-overlap"

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from interpreter.program import ir
from interpreter.program.model import Hook, Verb
from interpreter.program.operators import Function, Operator
from interpreter.program.types import NUMBER, TRUTH
from interpreter.runtime.codegen.dependencies import SPENT, Fact, Sources, Writing, source_of_key
from interpreter.runtime.codegen.expressions import Writer
from interpreter.runtime.codegen.script import Script, lazily
from interpreter.runtime.codegen.weights import weight
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import column_of
from interpreter.runtime.vm import goals
from interpreter.runtime.vm.stages import AFTER, DURING, STAGES

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

# What must all hold for something to be idle; None if it never is.
Conditions = list[ir.Expr] | None
Known = dict[int, ir.Expr]  # what each local holds

_DEEPEST_CALL = 4
_HEAVIEST_LOCAL = 12
_MOST_CONDITIONS = 40  # of one block; joined, they are tested by recursion


class Idling:
    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._found: dict[Verb, Fact | None] = {}
        self._depth = 0
        # A game may stop keeping its log, but never starts: no test that has held is spoilt by it.
        is_silent = "(not state.keeps_log)" if compiled.is_watched else "True"
        anywhere = compiled.program.builtin_kind("game").span
        self.silence = Fact(anywhere, TRUTH, lambda out: is_silent, frozenset())

    def test(self, verb: Verb) -> Fact | None:
        if verb not in self._found and self._depth < _DEEPEST_CALL:
            self._found[verb] = None
            self._depth += 1
            try:
                self._found[verb] = _Reader(self._compiled, verb).fact()
            finally:
                self._depth -= 1
        return self._found.get(verb)


def only_marks_moments(hook: Hook) -> bool:
    """Whether it does nothing but mark private moments, which only a log keeps."""

    def is_marking(statement: ir.Statement) -> bool:
        if isinstance(statement, ir.Call):
            return statement.verb.is_builtin and statement.verb.name == "private_moment"
        return isinstance(statement, ir.If | ir.ForEach)

    statements = ir.statements_in(hook.body)
    is_passive = hook.stage == STAGES[AFTER] and hook.use is None and not hook.lasting
    return is_passive and any(ir.calls_in(hook.body)) and all(map(is_marking, statements))


class _Reader:
    def __init__(self, compiled: Compiled, verb: Verb) -> None:
        self.compiled, self.verb, self.silence = compiled, verb, compiled.idling.silence
        self.code = compiled.verbs[verb]

    def fact(self) -> Fact | None:
        code, reads = self.code, self.compiled.reads
        if code.is_recalled or any(code.own[: AFTER + 1]) or self.verb.result:
            return None
        conditions = self._builtin() if self.verb.is_builtin else self.block(self.verb.body, {})
        if conditions is None:
            return None
        whole = self._all([*self._unwatched(), *conditions])
        if isinstance(whole, ir.Const):
            return self._fact(lambda out: out.value(whole), frozenset())
        if whole is self.silence:
            return self.silence
        sources, register = reads.of_expression(whole), self.compiled.register
        table = None if reads.slots(whole) else register.table_for(whole, sources)
        if table is None:
            return None

        def script() -> Script:
            out = Writer(self.compiled)
            out.remembered_around = sources
            out.line(f"if tables[{table}] is False: return False")
            is_idle = out.temporary(f"True if {out.test(whole)} else False")
            out.keep(table, None, is_idle)
            out.give(is_idle)
            return out

        afresh = lazily(script)
        return self._fact(lambda out: f"(tables[{table}] or {out.call(afresh)})", sources)

    def _builtin(self) -> Conditions:
        if self.verb.name == "check_goals":
            sources = self.compiled.reads.of_key(self.compiled.goal_key)
            return [self._fact(lambda out: f"(not {out.call(goals.any_met)})", sources)]
        return [self.silence] if self.verb.name == "private_moment" else None

    def block(self, block: ir.Block, known: Known) -> Conditions:
        conditions: list[ir.Expr] = []
        for statement in block:
            if (more := self.statement(statement, known)) is None:
                return None
            conditions += [one for one in more if one not in conditions]
            if len(conditions) > _MOST_CONDITIONS:
                return None
        return conditions

    def _aside(self, block: ir.Block, known: Known) -> Conditions:
        """For a block that may or may not run, and so must leave the known locals alone."""
        inside = dict(known)
        conditions = self.block(block, inside)
        return conditions if known.items() <= inside.items() else None

    def statement(self, statement: ir.Statement, known: Known) -> Conditions:
        match statement:
            case ir.SetLocal(event_slot=None):
                known[statement.slot] = value = _filled_in(statement.value, known)
                return [] if weight(value) <= _HEAVIEST_LOCAL else None
            case ir.Say():
                return [self.silence]
            case ir.SetField(combine=None) if self.compiled.values[statement.field].is_plain:
                field = statement.field
                now = ir.Read(statement.span, field.type, field, statement.subject)
                return [_filled_in(self._op("==", now, statement.value), known)]
            case ir.Call(result_slot=None):
                if fact := self.compiled.idling.test(statement.verb):
                    return [fact]
                listed = None if statement.batch is None else statement.arguments[statement.batch]
                return [self._is_empty(_filled_in(listed, known))] if listed else None
            case ir.If():
                return self._if(statement, known)
            case ir.ForEach():
                return self._for_each(statement, known)
            case ir.Repeat(condition=ir.Local() as flag) if _truth_of(flag, known):
                conditions = self.block(statement.body, known)
                return conditions if _truth_of(flag, known) is False else None
            case ir.Repeat(condition=condition) if condition:
                return [self._op("not", _filled_in(condition, known))]
            case ir.Menu(optional=True):
                return self._offer(statement, known)
        return None

    def _if(self, choice: ir.If, known: Known) -> Conditions:
        if (truth := _truth_of(choice.condition, known)) is not None:
            return self.block(choice.then if truth else choice.otherwise, known)
        sides = [self._aside(choice.then, known), self._aside(choice.otherwise, known)]
        if _resets_what_it_tests(choice):
            sides[0] = None
        if sides[0] == sides[1]:
            return sides[0]
        return [self._op("if", _filled_in(choice.condition, known), *map(self._all, sides))]

    def _for_each(self, loop: ir.ForEach, known: Known) -> Conditions:
        each = self._aside(loop.body, known)
        items = _in_any_order(_filled_in(loop.items, known))
        if each is None:
            return None if self._is_seldom_empty(items) else [self._none_of(items)]
        # What is the same for every item is tested once, and remembered apart.
        facts = (one for one in each if isinstance(one, Fact))
        common: list[ir.Expr] = [fact for fact in facts if fact is not self.silence]
        if own := [one for one in each if one not in common]:
            is_busy = self._op("not", self._all(own))
            busy = ir.Filter(loop.span, items.type, loop.slot, items, is_busy)
            return [*common, self._none_of(busy)]
        return common

    def _is_seldom_empty(self, items: ir.Expr) -> bool:
        """Of `players`, or all of them but one. Testing that would only add to the verb's work."""
        match items:
            case ir.Op(name="without", arguments=(whole, ir.Op(name="wrap_thing"))):
                return self._is_seldom_empty(whole)
            case ir.Read(field=field):
                return column_of(field) == self.compiled.layout.players
        return False

    def _offer(self, menu: ir.Menu, known: Known) -> Conditions:
        before, conditions = dict(known), self.block(menu.declined, known)
        if conditions is None or self.code.own[DURING] or len(menu.branches) > _MOST_CONDITIONS:
            return None
        for branch in menu.branches:
            if branch.items is not None or branch.condition is None:
                return None
            conditions.append(self._op("not", _filled_in(branch.condition, before)))
        return [self._nothing_joins(), *conditions] if menu.joins else conditions

    def _unwatched(self) -> list[ir.Expr]:
        keys = filter(self.compiled.has_key, range(self.code.key, self.code.key + AFTER + 1))
        return [self._none_under(key) for key in keys]

    def _none_under(self, key: int) -> Fact:
        return self._fact(lambda out: f"(not live[{key}])", frozenset({source_of_key(key)}))

    def _nothing_joins(self) -> Fact:
        key, blank = self.code.key + DURING, self.code.blank

        def all_are_dormant(state: State) -> bool:
            for entry in state.live[key]:  # noqa: SIM110 (a generator is slower)
                if not entry[0].is_dormant(state, entry, blank):
                    return False
            return True

        reads = self.compiled.reads
        sources = frozenset({SPENT}).union(*map(reads.of_applying, reads.indexed[key]))
        if (table := self.compiled.register.table_for((self.verb, DURING), sources)) is None:
            return self._fact(lambda out: out.call(all_are_dormant), sources)

        def afresh(out: Writer) -> str:
            out.keep(table, None, found := out.temporary(out.call(all_are_dormant)))
            return found

        return self._fact(lambda out: out.recall(table, None, lambda: afresh(out)), sources)

    def _fact(self, write: Writing, sources: Sources) -> Fact:
        return Fact(self.verb.span, TRUTH, write, sources)

    def _op(self, name: str, *arguments: ir.Expr) -> ir.Expr:
        return ir.Op(self.verb.span, TRUTH, Operator(name), arguments)

    def _none_of(self, items: ir.Expr) -> ir.Expr:
        return self._op("not", self._op("exists", items))

    def _is_empty(self, items: ir.Expr) -> ir.Expr:
        """It works out the whole list, which is then remembered for the verb itself."""
        return self._op("not", ir.Op(items.span, NUMBER, Function.COUNT, (items,)))

    def _all(self, conditions: Conditions) -> ir.Expr:
        if not conditions:
            return ir.Const(self.verb.span, TRUTH, conditions is not None)
        return conditions[0] if len(conditions) == 1 else self._op("and", *conditions)


def _resets_what_it_tests(choice: ir.If) -> bool:
    """As `if pending: ... pending = []` does. Such a block is seldom idle."""
    tested = {node.field for node in ir.walk(choice.condition) if isinstance(node, ir.Read)}
    return any(isinstance(one, ir.SetField) and {one.field} == tested for one in choice.then)


def _filled_in(expr: ir.Expr, known: Known) -> ir.Expr:
    """With each local replaced by what it holds. While a verb is idle, that stays true."""
    if isinstance(expr, ir.Local):
        return known.get(expr.slot, expr)
    return ir.rebuilt(expr, lambda inner: _filled_in(inner, known))


def _truth_of(expr: ir.Expr, known: Known) -> bool | None:
    held = _filled_in(expr, known)
    return held.value if isinstance(held, ir.Const) and isinstance(held.value, bool) else None


def _in_any_order(items: ir.Expr) -> ir.Expr:
    """Whose turn it is then need not spoil the test."""
    match items:
        case ir.Op(name="starting", arguments=(whole, _)):
            return _in_any_order(whole)
        case ir.Op(name="without", arguments=(whole, unwanted)):
            return evolve(items, arguments=(_in_any_order(whole), unwanted))
    return items
