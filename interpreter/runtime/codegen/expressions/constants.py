"""Expressions whose value is known before play."""

from __future__ import annotations

from typing import Any, Final

from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.runtime.compiled.layout import Layout
from interpreter.runtime.data import Text, empty

VARIES: Final[Any] = object()


def constant(layout: Layout, expr: ir.Expr) -> Any:
    """Its value, or VARIES."""
    match expr:
        case ir.Const():
            return expr.value
        case ir.Empty():
            return empty(expr.type)
        case ir.Named():
            return layout.copy(expr.definition)
        case ir.Text(arguments=()):
            parts = expr.template.parts
            words = str(parts[0]) if len(parts) == 1 else ""
            return Text(expr.template, size=len(expr.template.source), words=words)
        case ir.Op(name=Operator.LIST):
            items = tuple([constant(layout, item) for item in expr.arguments])
            return VARIES if any(item is VARIES for item in items) else items
    return VARIES
