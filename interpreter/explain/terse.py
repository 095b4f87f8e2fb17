"""Expressions in a few words that any language can translate, where English would use `reads`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from interpreter.describe.nouns import CONVERSIONS
from interpreter.program import ir
from interpreter.program.model import Definition
from interpreter.program.types import TRUTH
from interpreter.runtime.state.data import NOTHING, Text, empty, literal, stock
from interpreter.translation.phrasebook import later

_DEEPEST: Final = 8
_IT: Final = stock("it")
_SIGNS: Final = {"+": "+", "-": "-", "*": "×", "/": "÷", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_OPPOSITES: Final = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_ALIKE: Final = {"is_named": "==", "is": "==", "holds_named": "in", "overlap": "in", "same": "=="}
_WORDED: Final = {
    "==": later("{one} is {other}"),
    "!=": later("{one} is not {other}"),
    "in": later("{one} is in {other}"),
    "not in": later("{one} is not in {other}"),
    "and": later("{one}, and {other}"),
    "or": later("{one}, or {other}"),
    "join": later("{one} and {other}"),
    "without": later("{one} except {other}"),
    "range": later("{one} to {other}"),
    "if": later("(if {test} then {one}, else {other})"),
    "exists": later("there is something in {items}"),
    "not exists": later("there is nothing in {items}"),
    "count": later("the number of {items}"),
    "sum": later("the total of {items}"),
    "first": later("the first of {items}"),
    "last": later("the last of {items}"),
    "all": later("every {kind}"),
    "min": later("the least of {items}"),
    "max": later("the greatest of {items}"),
}


def _constant(value: object) -> object:
    if isinstance(value, frozenset):
        return tuple(map(_constant, sorted(value, key=str)))
    return literal(value.name) if isinstance(value, Definition) else value


class Terse:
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
            case ir.Op() | ir.Can() | ir.Happened() if expr.type is TRUTH:
                return self._claim(expr, True, depth + 1)
            case ir.Op():
                return self._operation(expr.name, tuple(map(inner, expr.arguments)))
        return empty(expr.type) if isinstance(expr, ir.Empty) else NOTHING

    def _claim(self, test: ir.Expr, holds: bool, depth: int) -> object:
        match test:
            case _ if depth > _DEEPEST:
                return literal("…")
            case ir.Op(name="not", arguments=(inner,)):
                return self._claim(inner, not holds, depth + 1)
            case ir.Op(name="and" | "or"):
                name = test.name if holds else "and" if test.name == "or" else "or"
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
                asked = name if holds else _OPPOSITES.get(name, f"not {name}")
                nouns = tuple(self.noun(one, depth + 1) for one in test.arguments)
                nouns = nouns[::-1] if test.name == "holds_named" else nouns
                if asked in _WORDED or asked in _SIGNS:
                    return self._operation(asked, nouns)
                said = self._operation(name, nouns)
            case _:
                said = self.noun(test, depth + 1)
        return stock("{claim} holds" if holds else "{claim} does not hold", said)

    def _operation(self, name: str, parts: tuple[object, ...]) -> object:
        if name in CONVERSIONS or name == "contents":
            return parts[0]
        if name in _SIGNS:
            sign = _SIGNS[name]
            return stock(f"{{a}} {sign} {{b}}" if parts[1:] else f"{sign}{{a}}", *parts)
        if name in ("and", "or", "join") and len(parts) > 2:
            parts = (parts[0], self._operation(name, parts[1:]))
        if name in _WORDED:
            return stock(_WORDED[name], *((parts,) if name in ("min", "max") else parts))
        return parts if name == "list" else stock("something worked out from {items}", parts)
