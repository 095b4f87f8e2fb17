"""One declaration for many things: `card "{rank} of {suit}"`, with several values for each."""

import re
from collections import Counter
from itertools import product
from math import prod

from attrs import evolve

from interpreter import limits
from interpreter.check.scope import Scope
from interpreter.program.model import Program
from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic


def expanded(scope: Scope, node: nodes.Thing) -> list[nodes.Thing]:
    """One thing for each way to fill the blanks in its name. The first blank varies fastest."""
    blanks = {part.text.strip(): part for part in node.name.parts if not isinstance(part, str)}
    lines = {one.name.text: one for one in node.members if isinstance(one, nodes.Setting)}
    if not any(name in lines and _is_several(lines[name].value) for name in blanks):
        return [node]
    values: dict[str, list[nodes.Expr]] = {}
    for name, blank in reversed(blanks.items()):
        if name not in lines:
            hint = f"Add a line under it:  {name}: FIRST, SECOND, THIRD"
            scope.fatal("missing-field", blank.span, f'no values are given for "{name}"', hint)
        values[name] = _values(scope, lines[name].value) if name in lines else []
    count = prod(map(len, values.values()))
    if count > limits.THINGS:
        message = f"this would declare more than {limits.THINGS:,} things"
        scope.report.give_up(node.name.span, message, "Give its fields fewer values.")
    # Each thing's lines are checked anew.
    scope.report.count_copies(count * (1 + len(node.span.text) // 8), node.name.span)
    return [_one(node, dict(zip(values, way, strict=True))) for way in product(*values.values())]


def _is_range(value: nodes.Expr) -> bool:
    return isinstance(value, nodes.Call) and value.function.text == "range"


def _is_several(value: nodes.Expr) -> bool:
    return isinstance(value, nodes.ListOf) or _is_range(value)


def _values(scope: Scope, written: nodes.Expr) -> list[nodes.Expr]:
    found: dict[str, nodes.Expr] = {}
    for item in written.items if isinstance(written, nodes.ListOf) else (written,):
        for value in _counted(scope, item) if _is_range(item) else [item]:
            if (word := _word(value)) is None:
                message = "this cannot be put in a name"
                hint = "Each value is a number, an enum value, a text or range(2, 10)."
                scope.fatal("not-constant", value.span, message, hint)
            elif found.setdefault(word, value) is not value:
                hint = "For more copies of each, add x2 after the name."
                scope.fatal("duplicate-name", value.span, f'"{word}" is given twice', hint)
        if len(found) > limits.THINGS:
            break
    if isinstance(written, nodes.ListOf) and not written.items:
        hint = "List them, with commas between."
        scope.fatal("missing-field", written.span, "no values are given here", hint)
    return list(found.values())


def _counted(scope: Scope, call: nodes.Expr) -> list[nodes.Expr]:
    match list(map(_number, call.arguments if isinstance(call, nodes.Call) else ())):
        case [int(low), int(high)] if low <= high:
            numbers = range(low, min(high, low + limits.THINGS) + 1)
            return [nodes.Number(call.span, number) for number in numbers]
    hint = "Write two plain numbers, the lower first: range(2, 10)"
    scope.fatal("not-constant", call.span, "this range cannot be counted out", hint)
    return []


def _number(value: nodes.Expr) -> int | None:
    match value:
        case nodes.Number():
            return value.value
        case nodes.Unary(operator="-", operand=nodes.Number(value=number)):
            return -number
    return None


def _word(value: nodes.Expr) -> str | None:
    """How it reads in a name."""
    if (number := _number(value)) is not None:
        return str(number)
    match value:
        case nodes.Name():
            return value.text.replace("_", " ")
        case nodes.String() if all(isinstance(part, str) for part in value.parts):
            return value.text
    return None


def _one(node: nodes.Thing, values: dict[str, nodes.Expr]) -> nodes.Thing:
    parts = (
        part if isinstance(part, str) else _word(values[part.text.strip()]) or ""
        for part in node.name.parts
    )
    name = "".join(parts)
    members = tuple(
        evolve(one, value=values.get(one.name.text, one.value))
        if isinstance(one, nodes.Setting)
        else one
        for one in node.members
    )
    return evolve(node, name=evolve(node.name, text=name, parts=(name,)), members=members)


def once_for_each_line(program: Program, found: list[Diagnostic]) -> list[Diagnostic]:
    """Of messages about one place that differ only in which of a family they name, the first."""
    sizes = Counter(one.span for one in program.definitions)
    members = {one.name for one in program.definitions if sizes[one.span] > 1}
    alike: dict[object, list[Diagnostic]] = {}
    for one in found:
        shape = re.sub('"(.*?)"', lambda it: "" if it[1] in members else it[0], one.message)
        key = one if shape == one.message else (one.code, one.span, shape)
        alike.setdefault(key, []).append(one)
    return [
        evolve(first, hint=f"{first.hint}\nThe same goes for {len(rest):,} more like it.".lstrip())
        if rest
        else first
        for first, *rest in alike.values()
    ]
