"""Reading something just before the game brings it up to date, or after a step has undone it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field, Hook, Modifier, Part, Verb
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, Kind

_Cause = ir.Call | ir.Pattern


def check(analysis: Analysis, report: Report) -> None:
    timing = Timing(analysis, report)
    for ability in analysis.program.abilities:
        if ability.author.pack.is_added and isinstance(ability, Hook | Part):
            timing.follow(ability.body, {}, timing.gone_before(ability))
            if isinstance(ability, Hook) and ability.stage == "after":
                timing.check_pattern(ability.pattern)


def slot_of(expr: ir.Node | None) -> int | None:
    return expr.slot if isinstance(expr, ir.Local) else None


def _own_reads(statement: ir.Statement) -> Iterator[ir.Read]:
    """Not those of the blocks under it."""
    pending = ir.children(statement)
    under = {one for block in ir.blocks(statement) for one in block}
    while pending:
        if (node := pending.pop()) not in under:
            pending += ir.children(node)
            if isinstance(node, ir.Read):
                yield node


class Timing:
    def __init__(self, analysis: Analysis, report: Report) -> None:
        self._analysis, self._report, program = analysis, report, analysis.program
        self._modified = {one.field for one in program.abilities if isinstance(one, Modifier)}
        self._holder, self._reset = program.fields.first("holder"), program.verbs.first("reset")
        self._sources, self._writes = cache(self._find_sources), cache(self._find_writes)
        finish = program.verbs.first("finish_ability")
        self._settling = [
            call.verb
            for hook in program.rules
            if isinstance(hook, Hook) and (hook.stage, hook.pattern.verb) == ("after", finish)
            for call in ir.calls_in(hook.body)
        ]

    def _find_sources(self, field: Field) -> frozenset[Field]:
        """The field, and all that its formulas read."""
        found, pending = {field}, [field]
        while pending:
            formulas = self._analysis.formulas[one] if (one := pending.pop()).derived else ()
            nodes = ir.walk(*(formula.expr for formula in formulas))
            new = {node.field for node in nodes if isinstance(node, ir.Read)} - found
            found |= new
            pending += new
        return frozenset(found)

    def _reached(self, verb: Verb) -> set[Verb]:
        found, pending = {verb}, [verb]
        while pending:
            new = {call.verb for call in ir.calls_in(pending.pop().body)} - found
            found |= new
            pending += new
        return found

    def _find_writes(self, verb: Verb) -> frozenset[Field]:
        steps = (step for one in self._reached(verb) for step in ir.statements_in(one.body))
        return frozenset(step.field for step in steps if isinstance(step, ir.SetField))

    def resets(self, verb: Verb, slot: int, depth: int = 4) -> bool:
        """Whether it always resets the thing in one of its slots."""
        return verb is self._reset or any(
            isinstance(step, ir.Call) and depth > 0 and self.resets(step.verb, at, depth - 1)
            for step in verb.body
            for at, argument in enumerate(getattr(step, "arguments", ()), ir.FIRST_LOCAL)
            if slot_of(argument) == slot
        )

    def gone_before(self, ability: Hook | Part) -> dict[int, _Cause]:
        """`this`, if the ability follows a verb that takes it out of play."""
        if isinstance(ability, Hook) and ability.stage == "after":
            pattern, own = ability.pattern, ability.pattern.own_parameter
            if own is not None and self.resets(pattern.verb, ir.FIRST_LOCAL + own):
                return {ir.THIS: pattern}
        return {}

    def follow(self, block: ir.Block, acted: dict[int, ir.Call], gone: dict[int, _Cause]) -> None:
        """`acted` and `gone` have, by slot, the step that acted on a thing or that reset it."""
        for step in block:
            for read in _own_reads(step):
                if (slot := slot_of(read.subject)) is not None and slot in gone:
                    self._check_gone(read, gone[slot])
                elif slot is not None and slot in acted:
                    self._check_settled(read, acted[slot])
            for inner in ir.blocks(step):
                self.follow(inner, dict(acted), dict(gone))
            for call in ir.calls_in((step,)):
                if not self._reached(call.verb).isdisjoint(self._settling):
                    acted.clear()
                elif call is step:
                    self._note(call, acted, gone)
            if isinstance(step, ir.SetLocal | ir.Choose):
                acted.pop(step.slot, None)
                gone.pop(step.slot, None)

    def _note(self, call: ir.Call, acted: dict[int, ir.Call], gone: dict[int, _Cause]) -> None:
        for at, argument in enumerate(call.arguments, ir.FIRST_LOCAL):
            if isinstance(argument, ir.Local) and isinstance(argument.type, Kind):
                acted[argument.slot] = call
                gone.pop(argument.slot, None)
                if not call.verb.is_builtin and self.resets(call.verb, at):
                    gone[argument.slot] = call

    def _check_gone(self, read: ir.Read, call: _Cause) -> None:
        field = read.field
        is_lost = field.derived and self._holder in self._sources(field) and not field.parameters
        if (is_lost and field.type != NUMBER and self._is_by_place(field)) or (
            field.type == NUMBER and field in self._modified and not field.derived
        ):
            message = (
                f'"{call.verb.name}" has taken the card out of play, and its {field.name} with it'
            )
            hint = f"Read it first, on the line before: let old_{field.name} = {read.span.text}"
            if isinstance(call, ir.Pattern):
                hint = (
                    'Name it in the first line, with "any". Or write "before" in place of "after".'
                )
            self._report.warning("read-too-late", read.span, message, hint, [(call.span, "here")])

    def _is_by_place(self, field: Field) -> bool:
        """Whether each of its formulas asks where the thing itself is."""

        def asks(expr: ir.Expr, depth: int) -> bool:
            own = (
                n.field
                for n in ir.walk(expr)
                if isinstance(n, ir.Read) and slot_of(n.subject) == ir.THIS
            )
            return any(
                one is self._holder or (depth > 0 and by_formulas(one, depth - 1)) for one in own
            )

        def by_formulas(one: Field, depth: int) -> bool:
            formulas = self._analysis.formulas[one] if one.derived else ()
            return bool(formulas) and all(asks(formula.expr, depth) for formula in formulas)

        return by_formulas(field, 2)

    def _check_settled(self, read: ir.Read, call: ir.Call) -> None:
        sources, written = self._sources(read.field), self._writes(call.verb)
        if not read.field.derived or not sources.isdisjoint(written):
            return
        for verb in self._settling:
            first = verb.body[0] if verb.body else None
            waits_on = self._read_by(_own_reads(first)) if isinstance(first, ir.If) else set()
            lists = {one for one in sources & self._writes(verb) if one.is_global}
            if lists and waits_on & written:
                message = f'"{read.field.name}" is not brought up to date until the ability is over'
                hint = f"To have that done now, put this on a line of its own first: {verb.name}"
                related = [(call.span, "this has not changed it yet")]
                self._report.warning("read-too-soon", read.span, message, hint, related)

    def _read_by(self, reads: Iterable[ir.Read]) -> set[Field]:
        return {source for read in reads for source in self._sources(read.field)}

    def check_pattern(self, pattern: ir.Pattern) -> None:
        """An `after` hook is matched once the verb has taken its thing out of the list."""
        for test in ir.conjuncts(pattern.test):
            match test:
                case ir.Op(name=Operator.IN, arguments=(ir.Local() as item, listed)):
                    slot = item.slot - pattern.base + ir.ORIGIN
                    if slot >= ir.FIRST_LOCAL and self._takes_out(pattern.verb, slot, listed):
                        message = "this can never match: by then it is no longer one of these"
                        kind = item.type.name if isinstance(item.type, Kind) else "thing"
                        hint = (
                            f'Match "any {kind}", and say which with an "if" after it.\n'
                            'Or write "before" in place of "after".'
                        )
                        self._report.warning("read-too-late", listed.span, message, hint)

    def _takes_out(self, verb: Verb, slot: int, listed: ir.Expr) -> bool:
        if not isinstance(listed, ir.Read):
            return False
        fields = self._sources(listed.field)
        nodes = list(
            ir.walk(*(one.expr for f in fields if f.derived for one in self._analysis.formulas[f]))
        )
        less = [
            n.arguments[1] for n in nodes if isinstance(n, ir.Op) and n.name is Operator.WITHOUT
        ]
        left_out = {one.field for one in less if isinstance(one, ir.Read)}
        for step in verb.body:
            adds = isinstance(step, ir.SetField) and step.combine is Operator.JOIN
            if adds and isinstance(step, ir.SetField) and step.field in left_out:
                return slot in map(slot_of, ir.walk(step.value))
        zones = [one for one in fields if one.is_zone]
        return bool(zones) and all(one.in_play for one in zones) and self.resets(verb, slot)
