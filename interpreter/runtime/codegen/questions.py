"""Writing the steps that ask: each option is tried ahead, and the legal ones are offered."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.runtime.codegen import drawing, trying
from interpreter.runtime.codegen.script import Function
from interpreter.runtime.codegen.steps import StepWriter, Write, goes_to
from interpreter.runtime.modes import Asking, Mode
from interpreter.runtime.questions import asking
from interpreter.runtime.questions.choosing import ItemAsker, ListAsker
from interpreter.runtime.questions.menus import MenuAsker
from interpreter.runtime.state.layout import SEAT_BIT
from interpreter.runtime.vm.code import ELSEWHERE

if TYPE_CHECKING:
    from interpreter.runtime.codegen.statements import Assembler


def assemble_choice(assembler: Assembler, choose: ir.Choose, then: int, block_end: int) -> int:
    add = partial(assembler.code.add, choose.span)
    declined = block_end if choose.optional else assembler.failed
    if choose.fewest is None:
        one = ItemAsker(assembler.compiler, choose, then, declined)
        return _add_question(assembler, one, then)
    several = ListAsker(assembler.compiler, choose, then, declined)
    several.again = len(assembler.code.steps)
    add(asked_by_hand(several.ask, several.again, then))

    def try_ahead(out: StepWriter) -> None:
        out.stops += 1
        if out.mode is Mode.GLANCE:
            out.give(out.call(several.glance, out.copy_of_frame()))
        else:
            out.give(out.call(several.try_ahead, "frame", "waiting"))

    def begin(out: StepWriter) -> int | None:
        if not out.has_frame():
            return None
        out.store(choose.slot, "()")
        return several.again

    return add(begin, goes_to(declined) if choose.optional else try_ahead)


def assemble_menu(assembler: Assembler, menu: ir.Menu, then: int) -> int:
    bodies = [assembler.block(branch.body, then) for branch in menu.branches]
    declined = assembler.block(menu.declined, then) if menu.optional else assembler.failed
    after_ability = assembler.resumption(menu.span, then)
    asker = MenuAsker(assembler.compiler, menu, bodies, declined, after_ability)
    return _add_question(assembler, asker, then)


def asked_by_hand(ask: Function, here: int, *usual: int) -> Write:
    """`ask` gives a position. The steps from the usual ones are written on after it.

    Only the first of those is ever reached without a pause, unless there is a picker.
    """

    def write(out: StepWriter) -> int | None:
        out.stop_at(here)
        at = out.temporary(out.call(ask, "frame"))
        with out.under(f"if {at} != {usual[0]}"):
            for other in () if out.compiled.is_watched else usual[1:]:
                with out.under(f"if {at} == {other}"):
                    out.block(other)
            with out.under(f"if {at} != {ELSEWHERE}"):
                out.stop_at(at)
            out.give("True")
        return usual[0]

    return write


def _add_question(assembler: Assembler, asker: trying.Asker, then: int) -> int:
    def ask(out: StepWriter) -> int | None:
        chooser = trying.chooser_of(out, asker)
        if out.compiled.asking is not Asking.PAUSES:
            return drawing.draw(out, asker, chooser, then)
        tells = out.mode is Mode.SINGLE and not asker.optional
        has_tried = out.temporary("False") if tells else ""
        options = trying.legal_options(out, asker, chooser, has_tried)
        with out.under(f"if {options}"), out.stacked(here):
            _pause(out, asker, chooser, options)
        if tells:
            out.line(out.call(asker.refuse, "frame", has_tried))
        return asker.declined

    def try_ahead(out: StepWriter) -> None:
        def attempt(option: str, body: int, given: dict[int, str]) -> None:
            trying.if_legal(out, body, given, "return True")

        out.stops += 1
        if out.mode is Mode.PROBE:
            told = f"state, {out.name(asker)}, frame, waiting"
            out.line(f"if state.is_scrutinised: state.tracer.asking_ahead({told})")
        chooser = trying.chooser_of(out, asker)
        with out.under(f"if columns[{SEAT_BIT}][{chooser}]"):
            trying.each_option(out, asker, chooser, attempt)
        out.give("False")

    probe = goes_to(asker.declined) if asker.optional else try_ahead
    here = assembler.code.add(asker.written.span, ask, probe)
    return here


def _pause(out: StepWriter, asker: trying.Asker, chooser: str, options: str) -> None:
    """With Pass as well, if that is allowed."""

    def pause(quiet: ir.Expr | None = None) -> None:
        is_quiet = f"True if {out.test(quiet)} else False" if quiet else "False"
        out.line(f"state.question = {out.name(asker)}, {chooser}, tuple({options}), {is_quiet}")
        out.give("True")

    trying.refuse_too_many(out, options)
    if asker.optional:
        with out.when("not state.compelled" if out.compiled.has_musts else "True"):
            out.line(f"{options}.append({out.name(asking.PASS)})")
            pause(asker.written.question.quiet)
    if out.compiled.has_musts or not asker.optional:
        pause()
