"""Conditions as statements."""

from __future__ import annotations

from typing import assert_never

from interpreter.describe import clauses, english, events, nouns, phrases, templates
from interpreter.describe.context import Context
from interpreter.describe.english import Clause, Words
from interpreter.program import ir
from interpreter.program.operators import TESTS, Function, Operation, Operator
from interpreter.program.types import TEXT, ListOf

_BOUNDS: dict[Operation, str] = {
    Operator.LESS: "less than",
    Operator.AT_MOST: "at most",
    Operator.GREATER: "more than",
    Operator.AT_LEAST: "at least",
    Operator.EQUAL: "exactly",
}
_DENIED: dict[Operation, Operation] = {
    Operator.LESS: Operator.AT_LEAST,
    Operator.AT_MOST: Operator.GREATER,
    Operator.GREATER: Operator.AT_MOST,
    Operator.AT_LEAST: Operator.LESS,
}


def claim(context: Context, test: ir.Expr, holds: bool = True) -> str:
    """That the test holds, or that it does not."""
    context.work.spend()
    match test:
        case ir.Op():
            return _operation(context, test, holds)
        case ir.Read():
            return templates.clause(context, phrases.read_pieces(context, test)).stated(holds)
        case ir.Can():
            return _possibility(context, test, holds)
        case ir.Happened():
            return events.happened(context, test, holds)
        case ir.Local():
            subject_words = context.words(test)
            if subject_words.is_claim:
                return subject_words.text if holds else f"it is not so that {subject_words}"
            return f"{subject_words} is {'yes' if holds else 'no'}"
        case ir.Const():
            return "always" if bool(test.value) == holds else "never"
        case ir.Empty() | ir.Named() | ir.Text() | ir.Filter() | ir.Gather():
            return "never" if holds else "always"
        case _:
            assert_never(test)


def _possibility(context: Context, test: ir.Can, holds: bool) -> str:
    said = events.done(context, test.call).modal("can" if holds else "cannot")
    return f"{said} after {events.done(context, test.after)}" if test.after else said


def _existence(context: Context, subject: ir.Expr, holds: bool) -> str:
    if isinstance(subject, ir.Read) and subject.subject and phrases.names_itself(subject.field):
        slots = {ir.THIS: context.words(subject.subject)}
        anything = Words("something" if holds else "anything")
        return templates.clause(
            context, phrases.told(context, subject.field, slots, anything)
        ).stated(holds)
    found = context.words(subject)
    if found.text.startswith("that "):
        return f"there is {'such a' if holds else 'no such'} {found.noun}"
    if isinstance(subject.type, ListOf) and found.one:
        return f"there is {english.article(found.one) if holds else f'no {found.one}'}"
    if found.owned and not found.one:
        owner, what = found.owned
        some = f"any {what}" if found.many else english.article(what)
        return str(Clause(owner, "have", some if holds else f"no {what}"))
    if found.many:
        return f"there is {'at least one' if holds else 'none'} of {found}"
    return Clause(found, "exist").stated(holds)


def _count(items: Words, bound: str, amount: Words) -> str:
    how_many = f"{bound.replace('less', 'fewer')} {amount}"
    if items.owned and not items.one:
        return str(Clause(items.owned[0], "have", f"{how_many} {items.owned[1]}"))
    return f"there {'is' if amount.text == '1' else 'are'} {english.some_of(how_many, items)}"


def _operation(context: Context, test: ir.Op, holds: bool) -> str:
    name, sides = test.name, test.arguments
    if name is Operator.IF:
        one, other = claim(context, sides[1], holds), claim(context, sides[2], holds)
        return f"{other} (or, if {claim(context, sides[0])}, {one})"
    if name is Function.OPENLY:
        return claim(context, sides[0], holds)
    if name is Function.SAME or name is Function.SEES:
        left, right = (context.words(side) for side in sides)
        if name is Function.SAME:
            return Clause(left, "be", f"the same as {right}").stated(holds)
        return Clause(left, "can", f"see {right}").stated(holds)
    if isinstance(name, Function) or name not in TESTS:  # such as an item of a list of truths
        return f"{nouns.operation(context, test)} is {'yes' if holds else 'no'}"
    if name is Operator.NOT:
        return claim(context, sides[0], not holds)
    if name is Operator.AND or name is Operator.OR:
        joint = "and" if (name is Operator.AND) == holds else "or"
        said = (clauses.side(context, side, holds, joint) for side in sides)
        return (" and " if joint == "and" else ", or ").join(said)
    if name is Operator.EXISTS:
        return _existence(context, sides[0], holds)
    if name is Operator.EQUAL and isinstance(sides[1], ir.Empty):
        return _existence(context, sides[0], not holds)
    left, right = (context.words(side) for side in sides)
    if sides[0].type is TEXT:
        left, right = (side if side.text else Words("blank") for side in (left, right))
    bound: Operation = name
    if name in _DENIED and not holds:
        bound, holds = _DENIED[name], True
    if bound in _BOUNDS and left.per and left.per[0] == 1 and " " not in right.text:
        return _count(left.per[1], _BOUNDS[bound] if holds else "not exactly", right)
    match name:
        case Operator.LESS | Operator.AT_MOST | Operator.GREATER | Operator.AT_LEAST:
            return str(Clause(left, "be", f"{_BOUNDS[bound]} {right}"))
        case Operator.IN if isinstance(sides[1], ir.Op) and sides[1].name is Operator.LIST:
            options = [context.words(one) for one in sides[1].arguments]
            rest = english.listed(options, "or")
        case Operator.IN if isinstance(sides[1].type, ListOf):
            rest = english.among(right, left.many and left is not english.YOU)
        case Operator.IN:
            rest = f"part of {right}"
        case Operator.HOLDS_NAMED:
            return Clause(right, "be", english.among(left, many=True)).stated(holds)
        case Operator.OVERLAP:
            return Clause(Words(english.one_of(left)), "be", f"among {right}").stated(holds)
        case Operator.IS_NAMED if left.text == clauses.ITEM:
            rest = f"called {right}"
        case Operator.EQUAL if right is english.YOU and clauses.ITEM not in left.text:
            return Clause(right, "be", left.text).stated(holds)
        case Operator.EQUAL | Operator.IS | Operator.IS_NAMED:
            rest = right.text
        case _:
            assert_never(name)
    return Clause(left, "be", rest).stated(holds)
