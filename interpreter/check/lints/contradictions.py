"""Tests that can never hold, whatever is in the game."""

from collections import defaultdict
from collections.abc import Hashable
from math import inf

from attrs import frozen

from interpreter.check.lints.analysis import Analysis, equality
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Formula
from interpreter.program.operators import Function, Operation, Operator
from interpreter.program.types import NUMBER, Kind, fits

_MIRRORED: dict[Operation, Operation] = {
    Operator.LESS: Operator.GREATER,
    Operator.AT_MOST: Operator.AT_LEAST,
    Operator.GREATER: Operator.LESS,
    Operator.AT_LEAST: Operator.AT_MOST,
}


def check(analysis: Analysis, report: Report) -> None:
    inner: set[ir.Expr] = set()
    for test in analysis.every(ir.Op):
        if test.name is Operator.AND:
            if test not in inner:
                _check_together(ir.conjuncts(test), report)
            inner.update(test.arguments)
        elif test.name is Operator.EQUAL or test.name in _MIRRORED:
            _check_range(test, report)


@frozen
class _Claim:
    """What one test says of its subject. A `value` of ... means that it names none."""

    subject: ir.Expr
    low: float = -inf
    high: float = inf
    value: object = ...
    kind: Kind | None = None
    denied: bool = False

    def rules_out(self, other: "_Claim") -> bool:
        if self.denied and other.denied:
            return False
        if self.denied:
            return other.rules_out(self)
        if self.kind and other.kind:
            return (
                other.kind in self.kind.lineage if other.denied else not fits(self.kind, other.kind)
            )
        if ... not in (self.value, other.value):
            return (self.value == other.value) == other.denied
        return not other.denied and (self.low > other.high or self.high < other.low)


def _claim(test: ir.Expr, *, denied: bool = False) -> _Claim:
    if found := equality(test):
        subject, _, value = found
        if subject.type is NUMBER and isinstance(value, int):
            return _Claim(subject, value, value, value, denied=denied)
        return _Claim(subject, value=value, denied=denied)
    match test:
        case ir.Op(name=Operator.NOT, arguments=(inner,)):
            return _claim(inner, denied=not denied)
        case ir.Op(name=Operator.IS, arguments=(subject, ir.Const(value=Kind() as kind))):
            return _Claim(subject, kind=kind, denied=denied)
        case ir.Op(
            name=Operator.IS_NAMED, arguments=(subject, ir.Const(value=frozenset() as names))
        ) if len(names) == 1:
            return _Claim(subject, value=names, denied=denied)
        case ir.Op(arguments=(subject, ir.Const(value=int(bound)))) if test.name in _MIRRORED:
            return _Claim(subject, *_range(test.name, bound), denied=denied)
        case ir.Op(arguments=(ir.Const(value=int(bound)), subject)) if test.name in _MIRRORED:
            return _Claim(subject, *_range(_MIRRORED[test.name], bound), denied=denied)
    return _Claim(test, value=not denied)


def _range(sign: Operation, bound: int) -> tuple[float, float]:
    if sign in (Operator.LESS, Operator.AT_MOST):
        return -inf, bound - (sign is Operator.LESS)
    return bound + (sign is Operator.GREATER), inf


def _identity(expr: ir.Expr) -> Hashable:
    """Equal for two expressions of one test that are sure to have the same value."""
    match expr:
        case ir.Local():
            return expr.slot
        case ir.Read(arguments=()):
            return expr.field, expr.subject and _identity(expr.subject)
        case ir.Op(
            name=Function.COUNT | Operator.CONTENTS | Operator.EXISTS | Function.FIRST,
            arguments=(inner, *_),
        ):
            return expr.name, _identity(inner)
    return expr


def _check_together(tests: list[ir.Expr], report: Report) -> None:
    earlier: dict[Hashable, list[tuple[ir.Expr, _Claim]]] = defaultdict(list)
    for test in tests:
        claim = _claim(test)
        others = earlier[_identity(claim.subject)]
        if other := next((one for one, said in others if claim.rules_out(said)), None):
            message, related = "these two can never both hold", [(other.span, "ruled out by this")]
            report.warning("never-matches", test.span, message, 'Did you mean "or"?', related)
            return
        others.append((test, claim))


def _check_range(test: ir.Op, report: Report) -> None:
    claim = _claim(test)
    low, high = -inf, inf
    match claim.subject:
        case ir.Op(name=Function.COUNT | Function.ABS | Function.POSITION):
            low = 0
        case ir.Read(field=field):
            # Read from nothing, any number is 0.
            low, high = min(_bound(field.at_least, low), 0), max(_bound(field.at_most, high), 0)
    if claim.high < low or claim.low > high:
        limit = f"less than {low}" if claim.high < low else f"more than {high}"
        hint = f"{claim.subject.span.text} is never {limit}."
        report.warning("never-matches", test.span, "this can never hold", hint)


def _bound(clamp: Formula | None, otherwise: float) -> float:
    value = clamp.expr.value if clamp and isinstance(clamp.expr, ir.Const) else None
    return value if isinstance(value, int) else otherwise
