"""How many steps a piece of the rules is charged each time it runs."""

from __future__ import annotations

from typing import Final

from interpreter.program import ir
from interpreter.program.operators import Operator

_NODES_A_STEP: Final = 4


def weight(*roots: ir.Node | None) -> int:
    pending, count = list(filter(None, roots)), 0
    while pending:
        node = pending.pop()
        inside = ir.children(node)
        is_list = isinstance(node, ir.Op) and node.name is Operator.LIST
        if not (is_list and all(map(_is_written_out, inside))):
            pending += inside
        count += 1
    return 1 + count // _NODES_A_STEP


def _is_written_out(node: ir.Node) -> bool:
    return isinstance(node, ir.Const | ir.Named | ir.Text) and not ir.children(node)
