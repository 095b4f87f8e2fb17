"""Tests as parts of a larger phrase: joined by "and", or as a relative clause."""

import re

from attrs import evolve

from interpreter.describe.context import Context
from interpreter.describe.english import Words
from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.program.printed import constant_in

ITEM = "\0"  # stands for the item of a filter, until its place in the clause is known


def all_of(context: Context, tests: list[ir.Expr]) -> str:
    said = [side(context, test, True, "and" if len(tests) > 1 else "") for test in tests]
    return " and ".join(said)


def settled(context: Context, test: ir.Expr) -> tuple[bool | None, ir.Expr]:
    """The answer, if constants and printed fields settle it; and the part that they leave open."""
    answer = constant_in(context.folded(test))
    if answer is not None:
        return bool(answer), test
    if not (isinstance(test, ir.Op) and test.name in (Operator.AND, Operator.OR)):
        return None, test
    parts = [settled(context, one) for one in test.arguments]
    left = tuple(part for answer, part in parts if answer is None)
    return None, left[0] if len(left) == 1 else evolve(test, arguments=left)


def left_open(context: Context, tests: list[ir.Expr]) -> list[ir.Expr] | None:
    """Those that are not settled, or None if one can never hold."""
    found = [settled(context, one) for one in tests]
    if any(answer is False for answer, _ in found):
        return None
    return [test for answer, test in found if answer is None]


def relative(context: Context, slot: int, tests: list[ir.Expr], many: bool, noun: str) -> str:
    """Tests of a list's item, as "that ..." or "whose ..."."""
    inner, found = context.naming(slot, Words(ITEM, many)), []
    for test in tests:
        said = side(inner, test, True, "and" if len(tests) > 1 else "")
        if said.startswith(f"{ITEM}'s "):
            said = f"whose {said[4:]}"
        else:
            said = f"that {said[2:]}" if said.startswith(f"{ITEM} ") else f"where {said}"
        said = said.replace(f", or {ITEM} ", " or ")
        if said.startswith("where the"):
            said = said.replace(f" at {ITEM}", "")
        said = said.replace(f"{ITEM}'s", "their" if many or noun == "player" else "its")
        said = re.sub(f"(and|or|if|that) {ITEM} ", rf"\1 {'they' if many else 'it'} ", said)
        found.append(said.replace(ITEM, "them" if many else "it"))
    return " and ".join(found)


def side(context: Context, test: ir.Expr, holds: bool, joint: str) -> str:
    """An `or` inside an `and` is put in brackets."""
    if isinstance(test, ir.Op) and test.name is Operator.NOT:
        return side(context, test.arguments[0], not holds, joint)
    said = context.claim(test, holds)
    is_either = isinstance(test, ir.Op) and test.name is (Operator.OR if holds else Operator.AND)
    return f"({said})" if is_either and joint == "and" else said
