"""What a lasting effect remembers of the things that it names, in case they leave play."""

from __future__ import annotations

from attrs import Factory, define, evolve

from interpreter.program import ir
from interpreter.program.operators import Function, Operator
from interpreter.program.types import NUMBER, UNKNOWN, ListOf
from interpreter.syntax.source import Span


@define(eq=False)
class LastKnown:
    """The fields to note at one moment, as a list in `slot`. Earlier slots are filled by then.

    `earlier` is the moment before: the start of the ability, or of the effect around this one.
    """

    slot: int
    earlier: LastKnown | None
    reads: list[ir.Expr] = Factory(list)

    def backing(self, read: ir.Read) -> ir.Read:
        """The same read, falling back on what it gave at this moment."""
        if not (isinstance(read.subject, ir.Local) and read.subject.slot < self.slot):
            return read
        self.reads.append(self.earlier.backing(read) if self.earlier else read)
        span, type_ = read.span, read.type
        noted, nth = (
            ir.Local(span, ListOf(type_), self.slot),
            ir.Const(span, NUMBER, len(self.reads)),
        )
        recalled = ir.Op(span, type_, Function.NTH, (noted, nth, ir.Empty(span, type_)))
        return evolve(read, last_known=recalled)

    def step(self, span: Span) -> ir.SetLocal | None:
        noted = ir.Op(span, ListOf(UNKNOWN), Operator.LIST, tuple(self.reads))
        return ir.SetLocal(span, self.slot, noted) if self.reads else None


def as_it_is_now(expr: ir.Expr) -> ir.Expr:
    """For asking whether a field is `nothing`, which must see that its thing has gone."""
    return evolve(expr, last_known=None) if isinstance(expr, ir.Read) and expr.last_known else expr
