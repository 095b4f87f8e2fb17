"""Messages for everyone, and lists of options, that are worked out from something hidden.

A hidden thing is never named in a message, but its fields would be. The warning is dropped once
something may have been shown or moved, or under a test of what the `seen by` rules depend on.
"""

from collections import defaultdict
from collections.abc import Iterable

from interpreter.check.lints.analysis import Analysis, with_callers
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field, Hook, Part, Program, Verb
from interpreter.program.operators import Function, Operator
from interpreter.program.types import TRUTH

_PICKS = (
    Function.FIRST,
    Function.LAST,
    Function.NTH,
    Operator.FIRST_FEW,
    Function.STARTING,
    Operator.JOIN,
    Operator.WITHOUT,
    Operator.WRAP_THING,
    Operator.LIST,
)
# How many values, each worked out from the next, are followed.
_DEPTH = 4


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    secrets = _Secrets(program, report)
    for verb in program.verbs:
        if not verb.author.in_tests:
            secrets.follow(verb.body)
    for ability in program.abilities:
        if ability.author.in_tests or not isinstance(ability, Hook | Part) or not ability.body:
            continue
        if isinstance(ability, Hook) and secrets.may_follow_a_showing(ability):
            continue
        if not secrets.asks_who_sees(ability.guard):
            secrets.follow(ability.body)


def _gates(program: Program) -> set[Field]:
    """The fields that say who sees what: `seen by` reads them, or they mark a `show`."""
    rules = (field.seen_by.expr for field in program.fields if field.seen_by)
    gates = {read.field for read in ir.walk(*rules) if isinstance(read, ir.Read)}
    show = program.verbs.first("show")
    for verb in program.verbs:
        if any(isinstance(step, ir.Call) and step.verb is show for step in verb.body):
            marks = (step.field for step in verb.body if isinstance(step, ir.SetField))
            gates.update(field for field in marks if field.type is TRUTH)
    return {field for field in gates if not field.is_kept_by_runtime}


def _revealing_verbs(program: Program, gates: set[Field]) -> set[Verb]:
    """Those that can lead to something being seen: themselves, or through a game rule."""
    callers: dict[Verb, set[Verb]] = defaultdict(set)
    found = {program.verbs.first(name) for name in ("show", "put", "win")}
    bodies = [(verb, verb.body) for verb in program.verbs]
    bodies += [(rule.pattern.verb, rule.body) for rule in program.rules if isinstance(rule, Hook)]
    for verb, body in bodies:
        for node in ir.walk(*body):
            if isinstance(node, ir.Call):
                callers[node.verb].add(verb)
            elif isinstance(node, ir.SetField) and node.field in gates:
                found.add(verb)
    return with_callers(found, callers)


class _Secrets:
    def __init__(self, program: Program, report: Report) -> None:
        self._report = report
        self._gates = _gates(program)
        self._revealing = _revealing_verbs(program, self._gates)
        # Locals (by slot) and values that are hidden things, and that tell something hidden.
        self._hidden: set[int | Field] = set()
        self._telling: set[int | Field] = {
            field for field in program.fields if field.is_secret and not field.is_zone
        }
        self._slots: list[int] = []
        values = [
            (field, formula.expr)
            for field in program.fields
            if field.derived and (formula := field.default) and not self.asks_who_sees(formula.expr)
        ]
        for _ in range(_DEPTH):
            known = len(self._hidden) + len(self._telling)
            for field, expr in values:
                self._name(field, expr)
                self._forget_locals()
            if known == len(self._hidden) + len(self._telling):
                break

    def asks_who_sees(self, *tests: ir.Expr | None) -> bool:
        return any(
            (isinstance(node, ir.Read) and node.field in self._gates)
            or (isinstance(node, ir.Op) and node.name is Function.SEES)
            for node in ir.walk(*tests)
        )

    def may_follow_a_showing(self, hook: Hook) -> bool:
        verbs = [hook.use.call.verb] if hook.use else []
        verbs += [hook.pattern.verb] if hook.stage == "after" else []
        return not self._revealing.isdisjoint(verbs) or self.asks_who_sees(hook.pattern.test)

    def follow(self, body: ir.Block) -> None:
        self._follow(body)
        self._forget_locals()

    def _forget_locals(self) -> None:
        self._hidden.difference_update(self._slots)
        self._telling.difference_update(self._slots)
        self._slots.clear()

    def _name(self, name: int | Field, expr: ir.Expr) -> None:
        if isinstance(name, int):
            self._slots.append(name)
        if self._is_hidden(expr):
            self._hidden.add(name)
        elif self._first_leak(expr):
            self._telling.add(name)

    def _follow(self, block: Iterable[ir.Node]) -> bool:
        """Check each message in turn. False once a secret may have come out on purpose."""
        for node in block:
            match node:
                case ir.Say(audience=None) if leak := self._first_leak(node.message):
                    self._warn(leak)
                case ir.Choose(items=ir.Filter(items=ir.Read()) as items) if (
                    leak := self._sorted_by_secret(items)
                ):
                    self._warn_of_options(leak)
                case ir.Call() if node.verb in self._revealing:
                    return False
                case ir.SetField() if node.field in self._gates:
                    return False
                case ir.If() | ir.Require() if self.asks_who_sees(node.condition):
                    return False
                case ir.SetLocal():
                    self._name(node.slot, node.value)
                case ir.Choose() | ir.ForEach() | ir.Branch() if node.slot and node.items:
                    self._name(node.slot, node.items)
            inside = (one for one in ir.children(node) if isinstance(one, ir.Statement | ir.Branch))
            if not self._follow(inside):
                return False
        return True

    def _is_hidden(self, expr: ir.Expr | None) -> bool:
        match expr:
            case ir.Local():
                return expr.slot in self._hidden
            case ir.Read():
                return expr.field in self._hidden or (expr.field.is_zone and expr.field.is_secret)
            case ir.Op() if expr.name is Operator.CONTENTS or expr.name in _PICKS:
                return any(map(self._is_hidden, expr.arguments))
            case ir.Filter():
                return self._is_hidden(expr.items)
            case ir.Gather():
                return self._is_hidden(expr.each)
        return False

    def _first_leak(self, expr: ir.Expr) -> ir.Expr | None:
        for node in ir.walk(expr):
            match node:
                case ir.Filter() | ir.Gather() if self._is_hidden(node.items):
                    self._slots.append(node.slot)
                    self._hidden.add(node.slot)
                case ir.Local() if node.slot in self._telling:
                    return node
                case ir.Read() if node.field in self._telling:
                    return node
                case ir.Read() if self._is_hidden(node.subject) and not _is_place(node.field):
                    return node
        return None

    def _sorted_by_secret(self, options: ir.Filter) -> ir.Expr | None:
        """A secret of each item that decides whether it is offered."""
        if self.asks_who_sees(options) or self._is_hidden(options.items):
            return None
        for node in ir.walk(options.condition):
            match node:
                case ir.Read(subject=ir.Local(slot=options.slot)) if node.field in self._telling:
                    return node
        return None

    def _warn_of_options(self, leak: ir.Expr) -> None:
        message = f"the options give away {leak.span.text}, which is a secret"
        hint = (
            'Offer them all, and test the one that is picked with an "if".\n'
            'To give it away on purpose, name the list first with "let".'
        )
        self._report.warning("secret-told", leak.span, message, hint)

    def _warn(self, leak: ir.Expr) -> None:
        message = f"everyone reads this message, but {leak.span.text} is a secret"
        hint = (
            'Tell only those who may know:  say "..." to you\n'
            'To give it away on purpose, write:  say "..." to players'
        )
        self._report.warning("secret-told", leak.span, message, hint)


def _is_place(field: Field) -> bool:
    """Where a hidden thing lies is no secret."""
    return field.is_kept_by_runtime and field.name in ("holder", "owner")
