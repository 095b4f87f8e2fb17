"""Expressions in a few words that any language can translate, where English would use `reads`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, assert_never

from interpreter.describe.nouns import CONVERSIONS
from interpreter.program import ir
from interpreter.program.model import Definition
from interpreter.program.operators import BY_KEY, Function, Operation, Operator
from interpreter.program.types import TRUTH
from interpreter.runtime.data import Text, empty, literal, stock
from interpreter.translation.phrasebook import later

_DEEPEST: Final = 8
_IT: Final = stock("it")
_ALIKE: Final[dict[Operation, Operation]] = {
    Operator.IS_NAMED: Operator.EQUAL,
    Operator.IS: Operator.EQUAL,
    Function.SAME: Operator.EQUAL,
    Operator.HOLDS_NAMED: Operator.IN,
    Operator.OVERLAP: Operator.IN,
}
_DENIALS: Final[dict[Operation, str]] = {
    Operator.LESS: "{a} ≥ {b}",
    Operator.AT_MOST: "{a} > {b}",
    Operator.GREATER: "{a} ≤ {b}",
    Operator.AT_LEAST: "{a} < {b}",
    Operator.EQUAL: later("{one} is not {other}"),
    Operator.IN: later("{one} is not in {other}"),
    Operator.EXISTS: later("there is nothing in {items}"),
}


def _wording(name: Operation) -> str | None:
    """With a blank for each argument. None if it has no words of its own."""
    match name:
        case Operator.ADD | Operator.SUBTRACT | Operator.LESS | Operator.GREATER:
            return f"{{a}} {name} {{b}}"
        case Operator.MULTIPLY:
            return "{a} × {b}"
        case Operator.DIVIDE:
            return "{a} ÷ {b}"
        case Operator.AT_MOST:
            return "{a} ≤ {b}"
        case Operator.AT_LEAST:
            return "{a} ≥ {b}"
        case Operator.EQUAL:
            return later("{one} is {other}")
        case Operator.IN:
            return later("{one} is in {other}")
        case Operator.AND:
            return later("{one}, and {other}")
        case Operator.OR:
            return later("{one}, or {other}")
        case Operator.JOIN:
            return later("{one} and {other}")
        case Operator.WITHOUT:
            return later("{one} except {other}")
        case Function.REMAINDER:
            return later("the remainder of {one} ÷ {other}")
        case Function.SORTED:
            return later("{items}, in order of {key}")
        case Function.HIGHEST:
            return later("those of {items} with the highest {key}")
        case Function.LOWEST:
            return later("those of {items} with the lowest {key}")
        case Function.DISTINCT:
            return later("one of {items} for each {key}")
        case Function.REVERSED:
            return later("{items}, in reverse order")
        case Function.RANDOM:
            return later("a random one of {items}")
        case Operator.RANGE | Function.RANGE:
            return later("{one} to {other}")
        case Operator.IF:
            return later("(if {test} then {one}, else {other})")
        case Operator.EXISTS:
            return later("there is something in {items}")
        case Function.COUNT:
            return later("the number of {items}")
        case Function.SUM:
            return later("the total of {items}")
        case Function.FIRST:
            return later("the first of {items}")
        case Function.LAST:
            return later("the last of {items}")
        case Function.ALL:
            return later("every {kind}")
        case Function.MIN:
            return later("the least of {items}")
        case Function.MAX:
            return later("the greatest of {items}")
        case Operator.NOT | Operator.IS | Operator.IS_NAMED | Operator.HOLDS_NAMED:
            return None
        case Operator.OVERLAP | Operator.LIST | Operator.FIRST_FEW | Operator.CONTENTS:
            return None
        case (
            Operator.WRAP_THING
            | Operator.MODELS
            | Operator.WORDING
            | Function.COPY
            | Function.OPENLY
        ):
            return None
        case (
            Function.PRINTED
            | Function.ABS
            | Function.NTH
            | Function.POSITION
            | Function.STARTING
            | Function.SAME
        ):
            return None
        case Function.SEES | Function.NEARNESS | Function.ABILITIES | Function.FIELDS_READ:
            return None
        case Function.OFFERED_THINGS | Function.COULD_PASS | Function.COULD_FINISH:
            return None
        case Function.ZONE_NAME:
            return None
        case Function.OFFERED | Function.HEARD | Function.BOARD | Function.GAME_OVER:
            return None
        case _:
            assert_never(name)


def _constant(value: object) -> object:
    if isinstance(value, frozenset):
        return tuple(map(_constant, sorted(value, key=str)))
    return literal(value.name) if isinstance(value, Definition) else value


class Translatable:
    """`known` gives what a name of the rule stands for, as the reader may know it."""

    def __init__(self, known: Callable[[int], object]) -> None:
        self._known = known
        self._items: set[int] = set()

    def sentence(self, test: ir.Expr, *, holds: bool) -> Text:
        return stock("{claim}.", self._claim(test, holds, 0))

    def noun(self, expr: ir.Expr, depth: int = 0) -> object:
        def inner(part: ir.Expr) -> object:
            return self.noun(part, depth + 1)

        match expr:
            case _ if depth > _DEEPEST:
                return literal("…")
            case ir.Const():
                return _constant(expr.value)
            case ir.Named():
                return literal(expr.definition.name)
            case ir.Text():
                parts = tuple(map(inner, expr.arguments))
                return Text(expr.template, parts, ("thing",) * len(parts))
            case ir.Local():
                return _IT if expr.slot in self._items else self._known(expr.slot)
            case ir.Read():
                name: object = expr.field.name
                if given := tuple(inner(one) for one in expr.arguments if one):
                    name = stock("{word} ({details})", name, given)
                subject = expr.subject
                return stock("{owner}'s {field}", inner(subject), name) if subject else name
            case ir.Filter():
                self._items.add(expr.slot)
                test = self._claim(expr.condition, True, depth + 1)
                return stock("{items} (where {test})", inner(expr.items), test)
            case ir.Gather(each=ir.Read() as each):
                return stock("{owner}'s {field}", inner(expr.items), each.field.name)
            case ir.Gather():
                return inner(expr.items)
            case ir.Can() | ir.Happened():
                return self._claim(expr, True, depth + 1)
            case ir.Op() if expr.type is TRUTH:
                return self._claim(expr, True, depth + 1)
            case ir.Op(arguments=(ir.Gather() as keys,)) if expr.name in BY_KEY:
                self._items.add(keys.slot)
                return self._operation(expr.name, (inner(keys.items), inner(keys.each)))
            case ir.Op(name=Function.RANDOM):
                return self._operation(expr.name, (inner(expr.arguments[0]),))
            case ir.Op():
                return self._operation(expr.name, tuple(map(inner, expr.arguments)))
            case ir.Empty():
                return empty(expr.type)
            case _:
                assert_never(expr)

    def _claim(self, test: ir.Expr, holds: bool, depth: int) -> object:
        match test:
            case _ if depth > _DEEPEST:
                return literal("…")
            case ir.Op(name=Operator.NOT, arguments=(inner,)):
                return self._claim(inner, not holds, depth + 1)
            case ir.Op(name=Operator.AND | Operator.OR):
                name: Operation = (
                    Operator.AND if (test.name is Operator.AND) == holds else Operator.OR
                )
                parts = (self._claim(one, holds, depth + 1) for one in test.arguments)
                return self._operation(name, tuple(parts))
            case ir.Can():
                verb = test.call.verb.name
                return stock("{verb} is possible" if holds else "{verb} is impossible", verb)
            case ir.Happened():
                verb = test.pattern.verb.name
                return stock("{verb} has happened" if holds else "{verb} has not happened", verb)
            case ir.Op():
                name = _ALIKE.get(test.name, test.name)
                nouns = tuple(self.noun(one, depth + 1) for one in test.arguments)
                nouns = nouns[::-1] if test.name is Operator.HOLDS_NAMED else nouns
                if not holds and name in _DENIALS:
                    return stock(_DENIALS[name], *nouns)
                said = self._operation(name, nouns)
                if holds and _wording(name):
                    return said
            case _:
                said = self.noun(test, depth + 1)
        return stock("{claim} holds" if holds else "{claim} does not hold", said)

    def _operation(self, name: Operation, parts: tuple[object, ...]) -> object:
        if name in CONVERSIONS or name is Operator.CONTENTS:
            return parts[0]
        if name in (Operator.AND, Operator.OR, Operator.JOIN) and len(parts) > 2:
            parts = (parts[0], self._operation(name, parts[1:]))
        if wording := _wording(name):
            return stock(wording, *((parts,) if name in (Function.MIN, Function.MAX) else parts))
        if name is Operator.LIST:
            return parts
        return stock("something worked out from {items}", parts)
