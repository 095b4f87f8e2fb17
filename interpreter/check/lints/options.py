"""Choices whose options go wrong because some things are hidden."""

from interpreter.check.lints.analysis import Analysis, bodies
from interpreter.check.lints.hidden_reads import hidden_reads, opened_by, viewer, who
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.operators import Function, Operator
from interpreter.program.types import Kind, ZoneOf, item_of


def check(analysis: Analysis, report: Report) -> None:
    hidden = {
        field.type.item
        for field in analysis.program.fields
        if field.is_secret and isinstance(field.type, ZoneOf)
    }
    for body in bodies(analysis.program):
        opened: set[Field] = set()
        for node in ir.walk(*body):
            if isinstance(node, ir.Call):
                opened |= opened_by(node)
            elif isinstance(node, ir.Choose | ir.Branch) and node.items:
                kind = item_of(node.items.type)
                if isinstance(kind, Kind) and not hidden.isdisjoint(kind.lineage):
                    _named_though_hidden(node.items, report)
        _pruned_in(body, opened, report)


def _named_though_hidden(items: ir.Expr, report: Report) -> None:
    match items:
        case ir.Op(name=Function.ALL):
            pass
        case ir.Op(name=Operator.LIST, arguments=listed) if {*map(type, listed)} == {ir.Named}:
            pass
        case _:
            return
    message = "those of these that are hidden will be offered with no name"
    hint = (
        f"To have a player name one, offer the names: {items.span.text}.name\n"
        "Then look for that name in: ZONE.name"
    )
    report.warning("hidden-options", items.span, message, hint)


def _pruned_in(block: ir.Block, opened: set[Field], report: Report) -> None:
    """Options are tried ahead in the true game, and those that a secret rules out go missing."""
    choice: ir.Choose | None = None
    lets: dict[int, ir.Expr] = {}
    for step in block:
        if choice and (leak := _leak(step, choice, lets, opened)):
            message = "the options give away a secret: those that this rules out are left off"
            hint = 'Put this step under an "if" that tests for it, so that every option is offered.'
            related = [(choice.span, "the options of this")]
            report.warning("secret-told", leak.span, message, hint, related)
        if isinstance(step, ir.SetLocal):
            lets[step.slot] = step.value
        elif not isinstance(step, ir.Say):
            choice = step if isinstance(step, ir.Choose) else None
        for inner in ir.blocks(step):
            _pruned_in(inner, opened, report)


def _leak(
    step: ir.Statement, choice: ir.Choose, lets: dict[int, ir.Expr], opened: set[Field]
) -> ir.Expr | None:
    """What the step needs, if that depends on both the pick and a zone hidden from its chooser."""
    match step:
        case ir.Require():
            needed = [step.condition]
        case ir.Choose(optional=False, fewest=None):
            needed = [step.items]
        case ir.Call():
            needed = [one for one in step.arguments if one and isinstance(one.type, Kind)]
        case _:
            return None
    for need in needed:
        for part, zone in hidden_reads(lets.get(need.slot) if isinstance(need, ir.Local) else need):
            slots = (one.slot for one in ir.walk(part) if isinstance(one, ir.Local))
            is_seen = zone.field in opened or viewer(zone) == who(choice.question.chooser)
            if not is_seen and choice.slot in slots:
                return need
    return None
