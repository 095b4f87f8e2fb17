"""`for each` and `repeat`. Each has a step for its start, and one that ends every round."""

from __future__ import annotations

from itertools import takewhile

from interpreter.program import ir
from interpreter.program.operators import Operator
from interpreter.runtime.codegen.statements.steps import (
    Assembler,
    Loop,
    StepWriter,
    changing,
    local,
)
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.flow import tracking


def _rounds(assembler: Assembler, loop: Loop, again: int) -> int:
    around, assembler.loop = assembler.loop, loop
    start = assembler.block(loop.body, again)
    assembler.loop = around
    return start


def decided_by(assembler: Assembler, test: ir.If) -> tuple[ir.Block, ...]:
    """Its own blocks and, if it can leave the loop around it, all the rounds to come."""
    own = ir.blocks(test)
    inside = (one for block in own for one in ir.statements_in(block))
    if assembler.loop and any(isinstance(one, ir.Stop) and one.leaves_loop for one in inside):
        return (assembler.loop.body,)
    return own


def for_each(assembler: Assembler, loop: ir.ForEach, then: int) -> int:
    items, done = assembler.scratch, assembler.scratch + 1

    def start(out: StepWriter) -> int:
        if out.is_probe:
            out.line(f"if {out.doubts(loop.items)}: return True")
        changed = tracking.changed_slots([loop.body], out.code.verb)
        out.track(tracking.begin_loop, loop, changed, reading=(loop.items, loop.slot))
        out.store(items, out.value(loop.items))
        if not out.is_probe and tracking.draws([loop.body], out.compiled):
            is_unknown = out.on_frame(tracking.is_unknown, loop.items)
            out.line(f"if state.blanked and {is_unknown}: frame[{items}] = ()")
        out.store(done, "0")
        return again

    def go_on(out: StepWriter) -> int:
        with out.under(f"while frame[{done}] < len(frame[{items}])"):
            out.store(loop.slot, f"frame[{items}][frame[{done}]]")
            out.line(f"frame[{done}] += 1")
            out.spend(weight(*loop.body))
            out.block(body, again)
        return then

    again = assembler.add(loop.span, local(go_on))
    assembler.scratch += 2
    around = assembler.unmet
    is_counting = isinstance(loop.items, ir.Op) and loop.items.name is Operator.RANGE
    if around is not None and not is_counting:
        assembler.unmet = again  # one item's cost does not spoil the others' rounds
    if not (assembler.code.verb or is_counting or _may_be_picked(assembler, loop.items)):
        # One item does not rule out a whole card, unless a player could answer otherwise.
        steps = ir.statements_in(loop.body)
        assembler.looped_calls.update(
            takewhile(lambda one: not isinstance(one, ir.Choose | ir.Menu), steps)
        )
    body = _rounds(assembler, Loop(loop.body, then), again)
    assembler.unmet = around
    assembler.scratch -= 2
    return assembler.add(loop.span, local(start))


def _may_be_picked(assembler: Assembler, items: ir.Expr) -> bool:
    """A name that no `let` has filled holds an answer, or an argument of the event."""
    steps = ir.statements_in(assembler.code.body)
    filled = {step.slot for step in steps if isinstance(step, ir.SetLocal)}
    return isinstance(items, ir.Local) and items.slot not in filled


def repeat(assembler: Assembler, loop: ir.Repeat, then: int) -> int:
    def go_round(out: StepWriter) -> int | None:
        with out.under("while True"):
            if loop.condition:
                if out.is_probe:
                    out.line(f"if {out.doubts(loop.condition)}: return True")
                if changed := tracking.changed_slots([loop.body], out.code.verb):
                    out.track(tracking.branch, loop.condition, changed, reading=(loop.condition,))
                out.line(f"if not {out.test(loop.condition)}: break")
            out.spend(weight(*loop.body, loop.condition))
            out.block(body, None if out.is_probe else again)
        return then if loop.condition else None

    # Looking ahead stops after one round: with its offers declined, a loop may never end.
    again = assembler.add(loop.span, changing(go_round))
    body = _rounds(assembler, Loop(loop.body, then), again)
    return assembler.add(loop.span, local(go_round))
