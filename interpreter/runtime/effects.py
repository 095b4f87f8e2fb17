"""Compiling lasting effects: `until`, `during` and `after next`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, THIS, YOU
from interpreter.runtime import calls, live, lookahead
from interpreter.runtime.code import Outcome, Verdict, legal
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.state import Effect, State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler
    from interpreter.runtime.statements import Assembler


def _effect_maker(compiler: Compiler, lasting: ir.Lasting) -> Callable[[State, Frame, int], Effect]:
    you, captured = compiler(lasting.you), lasting.captured
    codes = [compiler.compiled.abilities[ability] for ability in lasting.abilities]
    tested = {slot for code in codes for slot in code.slots_tested if slot < captured}
    aimed_at = [slot for slot in sorted(tested) if slot == THIS or slot >= FIRST_LOCAL]
    if lasting.ending is not None:
        codes.append(compiler.compiled.abilities[lasting.ending])

    def make(state: State, frame: Frame, stamp: int) -> Effect:
        kept = frame[THIS:captured]
        kept[YOU - THIS] = you(state, frame)
        state.fuel -= len(codes)
        entries = tuple(
            [(code, frame[THIS], stamp, (code, 0, *kept, *code.blank[captured:])) for code in codes]
        )
        return Effect(entries, tuple([frame[at] for at in aimed_at if type(frame[at]) is Thing]))

    return make


def assemble(assembler: Assembler, lasting: ir.Lasting, then: int) -> int:
    make, code = _effect_maker(assembler.compiler, lasting), assembler.code

    def begin(state: State, frame: Frame) -> int:
        stamp = state.tick()
        live.begin_effect(state, stamp, make(state, frame, stamp))
        return then

    if lasting.call is None:
        return code.add(lasting.span, begin, legal)

    def end_during(state: State, frame: Frame) -> int:
        live.end_effects(state, (state.durings[-1][1],))
        state.durings = state.durings[:-1]
        return then

    call = calls.assemble(assembler, lasting.call, code.add(lasting.span, end_during, legal))

    def begin_during(state: State, frame: Frame) -> int:
        begin(state, frame)
        state.durings += ((len(state.stack) - 1, state.clock),)
        return call

    def try_ahead(state: State, frame: Frame) -> Outcome:
        entries = make(state, frame, state.clock + 1).entries
        for entry in entries:
            live.add(state, entry)
        try:
            return Verdict.LEGAL if lookahead.is_legal(state, frame, call) else Verdict.ILLEGAL
        finally:
            for entry in entries:
                live.remove(state, entry)

    return code.add(lasting.span, begin_during, try_ahead)
