"""Expressions as noun phrases."""

from __future__ import annotations

import re
from typing import Final, assert_never

from attrs import evolve

from interpreter.describe import clauses, english, phrases, templates
from interpreter.describe.context import Context
from interpreter.describe.english import Words, listed
from interpreter.program import ir
from interpreter.program.operators import BY_KEY, TESTS, Function, Operator
from interpreter.program.types import NUMBER, TRUTH, Enum, Kind, ListOf, ZoneOf

# These change a value's type, and not what it means.
CONVERSIONS: Final = (
    Operator.WRAP_THING,
    Operator.MODELS,
    Operator.WORDING,
    Function.COPY,
    Function.OPENLY,
)


def words(context: Context, expr: ir.Expr) -> Words:
    found = _words(context, expr)
    context.work.spend(found)
    return found


def _words(context: Context, expr: ir.Expr) -> Words:
    match expr:
        case ir.Local():
            unnamed = Words(f"the {context.noun(expr.type)}", noun=context.noun(expr.type))
            return context.slots.get(expr.slot, unnamed)
        case ir.Const():
            return _constant(context, expr)
        case ir.Named():
            return Words(expr.definition.name, noun=context.noun(expr.type))
        case ir.Text():
            return Words(templates.joined(context, templates.pieces(context, expr)))
        case ir.Read() if context.given and context.inside[-1:] == (expr.field,):
            return context.given
        case ir.Can() | ir.Happened():
            return Words(context.claim(expr))
        case _ if expr.type is TRUTH:
            return Words(context.claim(expr))
        case ir.Read() if printed := _printed_names(context, expr):
            return words(context, printed)
        case ir.Read():
            return _as_typed(context, expr, phrases.field(context, expr))
        case ir.Filter():
            return _filtered(context, expr)
        case ir.Gather():
            return _gathered(context, expr)
        case ir.Op():
            return operation(context, expr)
        case ir.Empty():
            return Words("0" if expr.type is NUMBER else "nothing")
        case _:
            assert_never(expr)


def _printed_names(context: Context, read: ir.Read) -> ir.Expr | None:
    """The things that a field of this card or of the game names, if it can never change."""
    word, work = read.field, context.work
    subject = context.slots.get(read.subject.slot) if isinstance(read.subject, ir.Local) else None
    is_own = isinstance(read.subject, ir.Local) and read.subject.slot == ir.THIS
    is_own = (is_own and not context.inside) or bool(subject and subject.is_this)
    if word.derived or word in work.summary.changing:
        return None
    own = work.thing.formula(word) if is_own else None
    formula = word.default if word.is_global else own
    names_things = formula and any(isinstance(one, ir.Named) for one in ir.walk(formula.expr))
    return formula.expr if formula and names_things else None


def _constant(context: Context, expr: ir.Const) -> Words:
    match value := expr.value:
        case bool():
            return Words("yes" if value else "no", value=value)
        case Kind():
            noun = context.noun(value)
            return Words(english.article(noun), noun=noun, value=value)
        case frozenset():
            things = sorted(value, key=lambda thing: expr.span.text.find(thing.name))
            return Words(listed([thing.name for thing in things], "or"))
    return Words(
        context.work.summary.spelt(str(value)) if isinstance(expr.type, Enum) else str(value),
        value=value,
    )


def _as_typed(context: Context, expr: ir.Expr, found: Words) -> Words:
    noun = context.noun(expr.type)
    if isinstance(expr.type, ZoneOf):
        return evolve(found, text=re.sub(r"^the \w+s in ", "", found.text), noun=noun)
    if expr.type is NUMBER:
        what = found.owned[1] if found.owned else found.text
        return evolve(found, many=(english.is_plural if found.owned else english.is_several)(what))
    if not isinstance(expr.type, ListOf):
        return evolve(found, noun=noun)
    return evolve(english.group(found.text, noun), owned=found.owned)


def _gathered(context: Context, expr: ir.Gather) -> Words:
    owners = words(context, expr.items)
    found = words(context.naming(expr.slot, owners), expr.each)
    if found.owned and isinstance(expr.each.type, Kind) and not english.is_plural(found.owned[1]):
        found = evolve(english.belonging(owners, english.plural(found.owned[1])), noun=found.noun)
    return evolve(found, many=True)


def _filtered(context: Context, expr: ir.Filter) -> Words:
    items = words(context, expr.items)
    others: list[ir.Expr] = []
    for test in ir.conjuncts(expr.condition):
        match test:
            case ir.Op(
                name=Operator.IS, arguments=(ir.Local(slot=slot), ir.Const(value=Kind() as kind))
            ) if slot == expr.slot and items.one and items.noun in items.one:
                items = _renamed(items, context.noun(kind))
            case ir.Op(
                name=Operator.IS_NAMED,
                arguments=(ir.Local(slot=slot), ir.Const(value=frozenset() as named)),
            ) if slot == expr.slot and items.noun in items.one and _is_common_name(named):
                items = _renamed(items, next(iter(named)).name)
            case ir.Op(
                name=Operator.NOT,
                arguments=(ir.Op(name=Operator.EQUAL, arguments=(ir.Local(slot=slot), other)),),
            ) if slot == expr.slot and isinstance(other, ir.Local):
                items = _without(context, items, other)
            case _:
                others.append(test)
    if not others:
        return items
    several, single = (
        clauses.relative(context, expr.slot, others, many, items.noun) for many in (True, False)
    )
    return Words(f"{items} {several}", True, items.one and f"{items.one} {single}", items.noun)


def _renamed(items: Words, noun: str) -> Words:
    text = items.text.replace(english.plural(items.noun), english.plural(noun), 1)
    return Words(text, True, items.one.replace(items.noun, noun, 1), noun)


def _is_common_name(named: frozenset[ir.Definition]) -> bool:
    """Whether it is one name that can be counted, as in "a Ruby" and "the Rubies"."""
    return len(named) == 1 and all(
        one.copies > 1 and " " not in one.name and not english.is_plural(one.name) for one in named
    )


def _without(context: Context, items: Words, removed: ir.Expr) -> Words:
    other = words(context, removed)
    is_self = other is english.YOU or (other.text.startswith("this ") and other.is_short)
    if is_self and items.one:
        text = f"the other {items.text.removeprefix('the ')}"
        return Words(text, True, f"other {items.one}", items.noun)
    rest = f" other than {other}"
    return Words(items.text + rest, True, items.one and items.one + rest, items.noun)


def operation(context: Context, expr: ir.Op) -> Words:
    name = expr.name
    if name in TESTS or name in (Function.SAME, Function.SEES):
        return Words(context.claim(expr))
    if name in CONVERSIONS:
        return words(context, expr.arguments[0])
    if name is Operator.IF:
        return _conditional(context, *expr.arguments)
    if name is Operator.WITHOUT:
        return _without(context, words(context, expr.arguments[0]), expr.arguments[1])
    if name in BY_KEY and isinstance(keys := expr.arguments[0], ir.Gather):
        return _ranked(context, expr, keys)
    parts = [words(context, one) for one in expr.arguments if not _is_later_copy(one)]
    noun = context.noun(expr.type)
    match name:
        case Operator.LIST if len(parts) == 1:
            return parts[0]
        case Operator.LIST | Operator.JOIN:
            return Words(listed(parts, "and"), True, noun=noun)
        case Operator.CONTENTS if context.inside and isinstance(expr.arguments[0], ir.Local):
            return parts[0]  # a wording's `{place}`
        case Operator.CONTENTS:
            return evolve(english.group(parts[0].text, noun), owned=parts[0].owned)
        case Function.ALL:
            several = f"the {english.plural(noun)} in the game"
            return Words(several, True, f"{noun} in the game", noun)
        case Function.FIRST | Function.LAST:
            some = f"{noun} of" if _end(expr) in ("top", "bottom") else "of"
            return Words(f"the {_end(expr)} {parts[0].one or f'{some} {parts[0]}'}", noun=noun)
        case Operator.FIRST_FEW:
            some = english.some_of(parts[1].text, parts[0])
            return Words(f"the {_end(expr)} {some}", True, noun=noun)
        case Function.COUNT:
            return Words(f"the number of {parts[0].text.removeprefix('the ')}", per=(1, parts[0]))
        case Function.SUM:
            return Words(f"the total of {parts[0]}")
        case Function.MIN | Function.MAX:
            return _extreme(context, expr, parts[0])
        case Operator.MULTIPLY if per := _rate(*parts) or _rate(*parts[::-1]):
            return Words("{} times {}".format(*parts), per=per)
        case Operator.MULTIPLY:
            form = "{} times {}"
        case Operator.ADD:
            form = "{} plus {}"
        case Operator.SUBTRACT:
            form = "{} minus {}"
        case Operator.DIVIDE:
            form = "{} divided by {}, rounded down"
        case Operator.RANGE | Function.RANGE:
            lowest, highest = parts
            between = f"from {lowest} to {highest}"
            return Words(f"the numbers {between}", True, f"number {between}", "number")
        case Function.REVERSED:
            return Words(f"{parts[0]}, in reverse order", True, noun=noun)
        case Function.SORTED | Function.HIGHEST | Function.LOWEST | Function.DISTINCT:
            return parts[0]
        case Function.RANDOM:
            return Words(f"{english.one_of(parts[0])}, picked at random", noun=noun)
        case Function.REMAINDER:
            form = "the remainder of {} divided by {}"
        case Function.PRINTED if parts[0].owned:
            return english.belonging(parts[0].owned[0], f"printed {parts[0].owned[1]}")
        case Function.PRINTED:
            form = "{}, as printed"
        case Function.ABS:
            form = "{}, ignoring any minus sign"
        case Function.POSITION:
            form = "the position of {} among {}"
        case Function.STARTING:
            form = "{}, starting with {}"
        case Function.NTH:
            form = "item number {1} of {0}"
        case Function.ZONE_NAME:
            form = "{}"
        case Function.NEARNESS:
            form = "the nearness of {} to winning"
        case Function.FIELDS_READ:
            form = "the fields that {} reads"
        case Function.ABILITIES:
            form = "the abilities of {}"
        case Function.OFFERED_THINGS | Function.COULD_PASS | Function.COULD_FINISH:
            form = "what is offered to {}"
        case Function.GAME_OVER:
            form = "the game is over"
        case Function.OFFERED | Function.HEARD | Function.BOARD:
            form = "what is shown to {}"
        case _:
            assert_never(name)
    sides = [
        f"({part})" if _is_sum(one) and name is not Operator.ADD else part
        for one, part in zip(expr.arguments, parts, strict=True)
    ]
    return Words(form.format(*sides), many=isinstance(expr.type, ListOf))


def _extreme(context: Context, expr: ir.Op, items: Words) -> Words:
    which = "low" if expr.name is Function.MIN else "high"
    match expr.arguments[0]:
        case ir.Op(name=Operator.LIST, arguments=(_, _) as pair):
            one, other = (
                f"({words(context, side)})" if _is_arithmetic(side) else words(context, side)
                for side in pair
            )
            return Words(f"the {which}er of {one} and {other}")
    return Words(f"the {which}est of {items}")


def _is_arithmetic(expr: ir.Expr) -> bool:
    is_product = isinstance(expr, ir.Op) and expr.name in (Operator.MULTIPLY, Operator.DIVIDE)
    return is_product or _is_sum(expr)


def _ranked(context: Context, expr: ir.Op, keys: ir.Gather) -> Words:
    """The players with the most coins; your cards, from the lowest cost to the highest."""
    items, key, is_reversed = words(context, keys.items), keys.each, False
    match key:
        case ir.Op(name=Operator.SUBTRACT, arguments=(ir.Const(value=0), inner)):
            key, is_reversed = inner, True
        case ir.Op(name=Function.POSITION, arguments=(inner, ir.Const())):
            key = inner
    said = words(context.naming(keys.slot, Words(clauses.ITEM)), key).text
    said = re.sub(f"^(the )?({clauses.ITEM}'s )?| (of|at) {clauses.ITEM}$", "", said)
    said = said.replace(f"{clauses.ITEM}'s", "their").replace(clauses.ITEM, "them")
    measure = "" if isinstance(key, ir.Local) else f" {said}"
    low, high = ("highest", "lowest") if is_reversed else ("lowest", "highest")
    if expr.name is Function.SORTED:
        return Words(f"{items} (from the {low}{measure} to the {high})", True, noun=items.noun)
    if expr.name is Function.DISTINCT:
        rest = f" (one of each{measure})"
    else:
        rest = f" with the {high if expr.name is Function.HIGHEST else low}{measure}"
    return Words(items.text + rest, True, items.one and items.one + rest, items.noun)


def _rate(number: Words, count: Words) -> tuple[int, Words] | None:
    """For a constant times the number of some things: the constant and the things."""
    if isinstance(number.value, int) and count.per and count.per[0] == 1:
        return number.value, count.per[1]
    return None


def _is_sum(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Op) and expr.name in (Operator.ADD, Operator.SUBTRACT)


def _is_later_copy(expr: ir.Expr) -> bool:
    """In a list field, one name stands for all of its copies."""
    match expr:
        case ir.Op(name=Function.COPY, arguments=(name, ir.Const(value=number))):
            return number != 1 and expr.span is name.span
    return False


def _end(expr: ir.Op) -> str:
    source = expr.arguments[0]
    is_pile = isinstance(source, ir.Op) and isinstance(source.arguments[0].type, ZoneOf)
    if expr.name is Function.LAST:
        return "bottom" if is_pile else "last"
    return "top" if is_pile else "first"


def _conditional(context: Context, test: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> Words:
    settled, test = clauses.settled(context, test)
    if settled is not None:
        return words(context, then if settled else otherwise)
    one, other = words(context, then), words(context, otherwise)
    return Words(f"{other} (or {one}, if {context.claim(test)})", other.many, noun=other.noun)
