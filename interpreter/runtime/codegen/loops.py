"""`for each` and `repeat`. Each has a step for its start, and one that ends every round."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.runtime.codegen import lengths
from interpreter.runtime.codegen.steps import StepWriter, legal

if TYPE_CHECKING:
    from interpreter.runtime.codegen.statements import Assembler


def _is_ready(out: StepWriter, body: ir.Block) -> bool:
    """A body that may wait has its frame made before the first round."""
    if out.frame or out.is_probe or out.code.is_plain:
        return True
    return out.compiled.traits.is_plain(body, out.code.verb) or out.has_frame()


def for_each(assembler: Assembler, loop: ir.ForEach, then: int) -> int:
    kept, counter = assembler.scratch, assembler.scratch + 1

    def each_round(out: StepWriter, items: str, count: str, item: str, is_paid: bool) -> None:
        if not is_paid:
            out.spend(out.compiled.traits.weight(loop.body))
        with out.binding({} if out.keeps_frame else {kept: items, counter: count}):
            out.store(loop.slot, item)
            out.block(body, again)

    def start(out: StepWriter) -> int | None:
        if not _is_ready(out, loop.body):
            return None
        items, item, stops = out.steady(out.value(loop.items)), out.temporary(), out.stops
        count = f"frame[{counter}]" if out.keeps_frame else out.temporary()
        if is_paid := lengths.is_short(out.compiled, loop.items):
            out.spend(f"{out.compiled.traits.weight(loop.body)} * len({items})")
        lines, _ = out.aside(partial(each_round, out, items, count, item, is_paid))
        if out.stops == stops:
            out.line(f"for {item} in {items}:")
        else:
            if out.keeps_frame:
                out.line(f"frame[{kept}] = {items}")
            out.line(f"for {count}, {item} in enumerate({items}, 1):")
        out.lines += lines or [(out.depth + 1, "pass", None)]
        return then

    def go_on(out: StepWriter) -> int:
        items = out.temporary(out.slot(kept))
        count = f"frame[{counter}]" if out.keeps_frame else out.temporary(out.slot(counter))
        with out.under(f"while {count} < len({items})"):
            item = out.temporary(f"{items}[{count}]")
            out.line(f"{count} += 1")
            each_round(out, items, count, item, is_paid=False)
        return then

    again = assembler.code.add(loop.span, go_on)
    assembler.scratch += 2
    body = assembler.block(loop.body, again)
    assembler.scratch -= 2
    return assembler.code.add(loop.span, start)


def repeat(assembler: Assembler, loop: ir.Repeat, then: int) -> int:
    def go_round(out: StepWriter, *, is_first: bool) -> int | None:
        if not _is_ready(out, loop.body):
            return None
        condition = loop.condition
        steps = out.compiled.traits.weight(loop.body, condition)
        # What the loop stands in has paid for one round.
        pays_after = is_first and (condition is None or isinstance(condition, ir.Local))
        lines, test = out.aside(lambda: out.test(condition) if condition else "True")
        with out.under(f"while {'True' if lines else test}"):
            if lines:
                out.lines += lines
                out.line(f"if not {test}: break")
            if not pays_after:
                out.spend(steps)
            if out.block(body, None if out.is_probe else again) and pays_after:
                if condition:
                    out.line(f"if not {test}: break")
                out.spend(steps)
        return then if condition else None

    # Looking ahead stops after one round: with its offers declined, a loop may never end.
    again = assembler.code.add(loop.span, partial(go_round, is_first=False), legal)
    body = assembler.block(loop.body, again)
    return assembler.code.add(loop.span, partial(go_round, is_first=True))
