"""`for each` and `repeat`. Each has a step for its start, and one that ends every round."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.runtime.writing.steps import StepWriter, legal
from interpreter.runtime.writing.weights import weight

if TYPE_CHECKING:
    from interpreter.runtime.writing.statements import Assembler


def for_each(assembler: Assembler, loop: ir.ForEach, then: int) -> int:
    kept, counter = assembler.scratch, assembler.scratch + 1

    def each_round(out: StepWriter, item: str) -> None:
        out.spend(weight(*loop.body))
        out.line(f"frame[{loop.slot}] = {item}")
        with out.binding({loop.slot: item}):
            out.block(body, again)

    def start(out: StepWriter) -> int:
        items, item, stops = out.hold(out.value(loop.items)), out.temporary(), out.stops
        lines, _ = out.aside(partial(each_round, out, item))
        if out.stops == stops:
            out.line(f"for {item} in {items}:")
        else:
            out.line(f"frame[{kept}] = {items}")
            out.line(f"for frame[{counter}], {item} in enumerate({items}, 1):")
        out.lines += lines
        return then

    def go_on(out: StepWriter) -> int:
        with out.under(f"while frame[{counter}] < len(frame[{kept}])"):
            item = out.temporary(f"frame[{kept}][frame[{counter}]]")
            out.line(f"frame[{counter}] += 1")
            each_round(out, item)
        return then

    again = assembler.code.add(loop.span, go_on)
    assembler.scratch += 2
    body = assembler.block(loop.body, again)
    assembler.scratch -= 2
    return assembler.code.add(loop.span, start)


def repeat(assembler: Assembler, loop: ir.Repeat, then: int) -> int:
    def go_round(out: StepWriter) -> int | None:
        with out.under("while True"):
            out.spend(weight(loop))
            if loop.condition:
                out.line(f"if not {out.test(loop.condition)}: break")
            out.block(body, None if out.is_probe else again)
        return then if loop.condition else None

    # Looking ahead stops after one round: with its offers declined, a loop may never end.
    again = assembler.code.add(loop.span, go_round, legal)
    body = assembler.block(loop.body, again)
    return assembler.code.add(loop.span, go_round)
