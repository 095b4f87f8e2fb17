"""Finding where an expression looks into a hidden zone."""

from collections.abc import Hashable, Iterator

from interpreter.program import ir
from interpreter.program.model import Field
from interpreter.program.operators import Function, Operator

_PICKS = (Operator.CONTENTS, Function.FIRST, Function.LAST, Function.NTH, Operator.FIRST_FEW)


def who(player: ir.Expr | None) -> Hashable:
    """Equal for two expressions that plainly mean the same player."""
    return player.slot if isinstance(player, ir.Local) else player and player.span.text


def viewer(zone: ir.Read) -> Hashable:
    """Its holder, who is taken to be the one who sees into it."""
    return who(zone.subject) if zone.field.seen_by else None


def _hidden_zone(expr: ir.Node | None) -> ir.Read | None:
    while isinstance(expr, ir.Op) and expr.name in _PICKS:
        expr = expr.arguments[0]
    if isinstance(expr, ir.Read) and expr.field.is_zone and expr.field.is_secret:
        return expr
    return None


def hidden_reads(expr: ir.Expr | None) -> Iterator[tuple[ir.Expr, ir.Read]]:
    """Each part that depends on what a hidden zone holds, beyond how many, with that zone."""
    for node in ir.walk(expr):
        match node:
            case (
                ir.Filter(items=inner)
                | ir.Gather(items=inner)
                | ir.Read(subject=inner)
                | ir.Op(name=Operator.IN, arguments=(_, inner))
                | ir.Op(name=Operator.HOLDS_NAMED, arguments=(inner, _))
            ) if zone := _hidden_zone(inner):
                yield node, zone


def opened_by(call: ir.Call) -> set[Field]:
    """The hidden zones that a verb is given whole, and so may show."""
    whole = (
        one for one in call.arguments if isinstance(one, ir.Op) and one.name is Operator.CONTENTS
    )
    picked = call.arguments if call.verb.name == "show" else whole
    return {zone.field for zone in map(_hidden_zone, picked) if zone}
