"""Tests as parts of a larger phrase: joined by "and", or as a relative clause."""

import re

from interpreter.describe.context import Context
from interpreter.describe.english import Words
from interpreter.program import ir
from interpreter.program.operators import Operator

ITEM = "\0"  # stands for the item of a filter, until its place in the clause is known


def all_of(context: Context, tests: list[ir.Expr]) -> str:
    said = [side(context, test, True, "and" if len(tests) > 1 else "") for test in tests]
    return " and ".join(said)


def settled(context: Context, test: ir.Expr) -> bool | None:
    """The answer, if the test only compares constants. A wording can choose its words by it."""
    match test:
        case ir.Op(name=Operator.NOT, arguments=(inner,)):
            answer = settled(context, inner)
            return None if answer is None else not answer
        case ir.Op(
            name=Operator.EQUAL, arguments=(ir.Local() | ir.Const(), ir.Local() | ir.Const())
        ):
            left, right = (context.words(one).value for one in test.arguments)
            return None if left is None or right is None else left == right
    return None


def relative(context: Context, slot: int, tests: list[ir.Expr], many: bool) -> str:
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
        said = said.replace(f"{ITEM}'s", "their" if many else "its")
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
