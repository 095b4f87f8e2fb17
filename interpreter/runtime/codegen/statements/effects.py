"""Compiling lasting effects: `until`, `during` and `after next`."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, THIS, YOU
from interpreter.runtime.codegen.statements import calls
from interpreter.runtime.codegen.statements.steps import Assembler, Step, StepWriter, changing, does
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Frame, Thing
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import Effect, State


def _effect_maker(compiled: Compiled, lasting: ir.Lasting) -> Callable[[State, Frame, int], Effect]:
    you, captured = compiled.evaluator(lasting.you), lasting.captured
    codes = [compiled.abilities[ability] for ability in lasting.abilities]
    tested = {
        slot for code in codes if code.test for slot in compiled.dependencies.slots(code.test)
    }
    aimed_at = [slot for slot in sorted(tested) if slot == THIS or FIRST_LOCAL <= slot < captured]
    if lasting.ending is not None:
        codes.append(compiled.abilities[lasting.ending])

    def make(state: State, frame: Frame, stamp: int) -> Effect:
        kept = frame[THIS:captured]
        kept[YOU - THIS] = you(state, frame)
        state.fuel -= len(codes)
        entries = tuple(
            [
                Entry(code, frame[THIS], stamp, (code, 0, *kept, *code.blank[captured:]))
                for code in codes
            ]
        )
        return Effect(entries, tuple([frame[at] for at in aimed_at if type(frame[at]) is Thing]))

    return make


def assemble(assembler: Assembler, lasting: ir.Lasting, then: int) -> int:
    make = _effect_maker(assembler.compiled, lasting)

    def begin(state: State, frame: Frame) -> None:
        stamp = state.tick()
        ability_index.begin_effect(state, stamp, make(state, frame, stamp))

    if lasting.call is None:
        return assembler.add(lasting.span, changing(does(begin, then)))

    end = assembler.add(lasting.span, changing(does(_end_during, then)))
    call = calls.assemble(assembler, lasting.call, end)

    def begin_during(state: State, frame: Frame) -> None:
        begin(state, frame)
        state.durings += ((len(state.stack) - 1, state.clock),)

    def is_legal(state: State, frame: Frame) -> bool:
        entries, trying = make(state, frame, state.clock + 1).entries, state.trying
        for entry in entries:
            ability_index.add(state, entry)
        state.trying = (*trying, frame)
        try:
            return lookahead.is_legal(state, frame.copy(), call)
        finally:
            state.trying = trying
            for entry in entries:
                ability_index.remove(state, entry)

    def try_ahead(out: StepWriter) -> None:
        out.give(out.call(is_legal, "frame"))

    return assembler.add(lasting.span, Step(does(begin_during, call), try_ahead))


def _end_during(state: State, frame: Frame) -> None:
    ability_index.end_effects(state, (state.durings[-1][1],))
    state.durings = state.durings[:-1]
