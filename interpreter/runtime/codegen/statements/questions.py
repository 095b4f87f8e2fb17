"""The steps that ask. The askers themselves are in `runtime.questions`."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.runtime.codegen.statements.steps import Assembler, Step, StepWriter, Write, unseen
from interpreter.runtime.compiled.stages import ELSEWHERE
from interpreter.runtime.flow import tracking
from interpreter.runtime.questions.asking import OptionAsker, WrittenAsker
from interpreter.runtime.questions.choosing import ItemAsker, ListAsker
from interpreter.runtime.questions.menus import MenuAsker


def assemble_choice(assembler: Assembler, choose: ir.Choose, then: int, block_end: int) -> int:
    declined, here = block_end if choose.optional else assembler.failed, len(assembler.steps)
    if choose.fewest is None:
        one = ItemAsker(assembler.compiled, choose, then, declined)
        return assembler.add(choose.span, _step(one, asks(one, here, declined)))
    several = ListAsker(assembler.compiled, choose, then, declined)
    several.again = assembler.add(choose.span, _step(several, asks(several, here, then)))

    def begin(out: StepWriter) -> int:
        out.store(choose.slot, "()")
        return several.again

    return assembler.add(choose.span, _step(several, begin))


def assemble_menu(assembler: Assembler, menu: ir.Menu, then: int) -> int:
    if menu.optional:
        plain = (one for one in menu.branches if one.items is None and one.body)
        assembler.offered_calls.update(one.body[0] for one in plain)
    bodies = [assembler.block(branch.body, then) for branch in menu.branches]
    declined = assembler.block(menu.declined, then) if menu.optional else assembler.failed
    after_ability = assembler.resumption(menu.span, then)
    asker = MenuAsker(assembler.compiled, menu, bodies, declined, after_ability)
    asker.changed_slots = tracking.changed_slots(ir.blocks(menu), assembler.code.verb)
    return assembler.add(menu.span, _step(asker, asks(asker, len(assembler.steps), declined)))


def asks(asker: WrittenAsker, here: int, usual: int) -> Write:
    """`usual` is where it nearly always goes on if it does not wait."""

    def write(out: StepWriter) -> int:
        out.stop_at(here)
        at = out.temporary(out.call(asker.ask, "frame"))
        with out.under(f"if {at} != {usual}"):
            with out.under(f"if {at} != {ELSEWHERE}"):
                out.stop_at(at)
            out.give("True")
        return usual

    return write


def _step(asker: OptionAsker, run: Write) -> Step:
    """Looking ahead declines an offer, and needs some legal answer to a compulsory choice."""
    if asker.optional:
        return unseen(run, asker.declined)
    return Step(run, lambda out: out.give(out.call(asker.try_ahead, "frame", "waiting")))
