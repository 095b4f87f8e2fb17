"""Slips over copies: one copy meant for any, any for one, and far too many."""

from interpreter.check.bodies.functions import SAME_NAME
from interpreter.check.lints.analysis import Analysis, bodies, written_on
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Definition, Field
from interpreter.program.operators import Function, Operator
from interpreter.program.types import Kind, describe
from interpreter.syntax.source import Span

_TIMES_THE_MOST = 10
_MANY_OF_ANYTHING = 1_000
_ONE_ITEM = (Function.FIRST, Function.LAST, Function.NTH)


def check(analysis: Analysis, report: Report) -> None:
    things = [one for one in analysis.program.definitions if one.copies]
    several = [one for one in things if one.copies > 1]
    copied = {kind for one in several for kind in one.kind.lineage}
    _own_name(several, report)
    for body in bodies(analysis.program):
        _different_zones(body, {}, copied, report)
    in_tests = set(ir.walk(*(step for test in analysis.program.tests for step in test.body)))
    for kept in analysis.every(ir.Filter):
        if kept not in in_tests:
            _at_most_one(kept, copied, report)
    _too_many([one for one in things if not one.author.in_tests], report)


def _own_name(things: list[Definition], report: Report) -> None:
    """A card with copies compares something with its own name, where `this` is likelier."""
    for thing in things:
        written = list(written_on(thing))
        # To pick out the cards of a name from a list is the usual way to mean every copy.
        filters = (one for one in written if isinstance(one, ir.Filter))
        picking = {test for one in filters for test in ir.conjuncts(one.condition)}
        for test in (one for one in written if one not in picking):
            if not (isinstance(test, ir.Op) and test.name is Operator.IS_NAMED):
                continue
            name = test.arguments[1]
            is_own = isinstance(name, ir.Const) and name.value == frozenset({thing})
            if is_own and name.span.text[0] == '"' and not test.span.text.startswith(SAME_NAME):
                message = f"{name.span.text} is any of its {thing.copies} copies, not only this one"
                hint = (
                    "For this very card, write: this\n"
                    f"For any copy, name the card first and test: {SAME_NAME}(CARD, this)"
                )
                report.warning("which-copy", name.span, message, hint)


def _compared(test: ir.Node, copied: set[Kind]) -> tuple[ir.Expr, ir.Expr] | None:
    """The sides of `a == b` or `a != b`, if they are things that could have copies."""
    if not (isinstance(test, ir.Op) and test.name is Operator.EQUAL):
        return None
    one, other = test.arguments
    are_cards = all(side.type in copied and not isinstance(side, ir.Empty) for side in (one, other))
    return (one, other) if are_cards else None


def _hint(one: ir.Expr, other: ir.Expr) -> str:
    return f"For any copy, write: {SAME_NAME}({one.span.text}, {other.span.text})"


def _at_most_one(kept: ir.Filter, copied: set[Kind], report: Report) -> None:
    """`LIST where it == card` finds that one card, which the author has already."""
    for test in ir.conjuncts(kept.condition):
        sides = _compared(test, copied)
        for item, other in (sides, sides[::-1]) if sides else ():
            reads_item = any(_is_slot(node, kept.slot) for node in ir.walk(other))
            if _is_slot(item, kept.slot) and not reads_item and kept.condition is test:
                message = "this finds only that very card, and none of its other copies"

                hint = f"\nFor that very card, write: {other.span.text} in {kept.items.span.text}"
                report.warning("which-copy", test.span, message, _hint(item, other) + hint)


def _is_slot(node: ir.Node, slot: int) -> bool:
    return isinstance(node, ir.Local) and node.slot == slot


def _zone_of(expr: ir.Expr, zones: dict[int, Field]) -> Field | None:
    """The zone that a thing, or every thing of a list, is sure to be in."""
    match expr:
        case ir.Local():
            return zones.get(expr.slot)
        case ir.Filter():
            return _zone_of(expr.items, zones)
        case ir.Op(name=Operator.CONTENTS, arguments=(ir.Read() as zone,)) if zone.field.is_zone:
            return zone.field
        case ir.Op() if expr.name in _ONE_ITEM:
            return _zone_of(expr.arguments[0], zones)
        case ir.Gather():
            return _zone_of(expr.each, {})
        case ir.Read(field=field) if field.derived and field.default and len(field.defaults) == 1:
            is_direct = not isinstance(field.default.expr, ir.Read | ir.Filter | ir.Gather)
            return _zone_of(field.default.expr, {}) if is_direct else None
    return None


def _different_zones(
    block: ir.Block, zones: dict[int, Field], copied: set[Kind], report: Report
) -> None:
    """Two things from different zones are never the same one. Any verb may have moved them."""
    for step in block:
        own = [node for node in ir.children(step) if isinstance(node, ir.Typed)]
        for test in ir.walk(*own):
            if sides := _compared(test, copied):
                one, other = (_zone_of(side, zones) for side in sides)
                if one and other and one is not other:
                    message = (
                        f'a card in "{one.name}" is never the very same as one in "{other.name}"'
                    )
                    report.warning("which-copy", test.span, message, _hint(*sides))
        if isinstance(step, ir.Choose | ir.ForEach | ir.SetLocal):
            zone = _zone_of(step.value if isinstance(step, ir.SetLocal) else step.items, zones)
            zones.pop(step.slot, None)
            zones.update({step.slot: zone} if zone else {})
        if isinstance(step, ir.Repeat):
            zones.clear()
        for inner in ir.blocks(step):
            _different_zones(inner, zones, copied, report)
        if isinstance(step, ir.Call | ir.Resolve | ir.Lasting):
            zones.clear()


def _too_many(things: list[Definition], report: Report) -> None:
    """Beside the game's other things of a related kind, or else beside any game's."""
    most: dict[Kind, int] = {}
    for thing in things:
        if not any(author.pack.is_added for author in thing.authors):
            for kind in thing.kind.lineage:
                most[kind] = max(most.get(kind, 0), thing.copies)
    for thing in things:
        related = [kind for kind in thing.kind.lineage if kind.parent and kind in most]
        is_added = any(author.pack.is_added for author in thing.authors)
        usual = max((most[kind] for kind in related), default=0) if is_added else 0
        if thing.copies > (_TIMES_THE_MOST * usual or _MANY_OF_ANYTHING):
            message = f'there are {thing.copies:,} copies of "{thing.name}"'
            hint = "The number after the x is how many copies are in the game."
            if usual:
                hint += f" Of anything like {describe(thing.kind)}, the game has at most {usual}."
            report.warning("many-copies", _count_span(thing), message, hint)


def _count_span(thing: Definition) -> Span:
    written = thing.node.copies if thing.node else None
    return written.span if written and written.value == thing.copies else thing.span
