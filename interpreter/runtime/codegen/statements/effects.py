"""Compiling lasting effects: `until`, `during` and `after next`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final

from interpreter.program import ir
from interpreter.program.ir import LABELS, THIS, YOU
from interpreter.program.model import Hook
from interpreter.program.operators import Operator
from interpreter.runtime.codegen.statements import calls
from interpreter.runtime.codegen.statements.steps import Assembler, Step, StepWriter, changing, does
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Frame
from interpreter.runtime.state import ability_index, labels
from interpreter.runtime.state.game_state import Effect, State
from interpreter.runtime.vm import lookahead

_MATCHING: Final = (Operator.EQUAL, Operator.IN, Operator.OVERLAP)


def _targets(code: AbilityCode, captured: int) -> Iterator[int]:
    """The kept slots that name what it is on: the thing modified, or an argument of its event."""
    is_hook = isinstance(code.ability, Hook)
    given = range(code.given.start + is_hook, code.given.stop)  # an event's origin is no target
    for test in ir.conjuncts(code.test):
        if not (isinstance(test, ir.Op) and test.name in _MATCHING):
            continue
        for actual, wanted in (test.arguments, test.arguments[::-1]):
            if isinstance(wanted, ir.Read) and isinstance(wanted.last_known, ir.Op):
                wanted = wanted.last_known.arguments[0]
            is_given = isinstance(actual, ir.Local) and actual.slot in given
            if is_given and isinstance(wanted, ir.Local) and YOU != wanted.slot < captured:
                yield wanted.slot


def _effect_maker(compiled: Compiled, lasting: ir.Lasting) -> Callable[[State, Frame, int], Effect]:
    you, captured = compiled.evaluator(lasting.you), lasting.captured
    codes = [compiled.abilities[ability] for ability in lasting.abilities]
    noted = lasting.remembers
    for code in codes:
        code.targets = tuple(_targets(code, captured))
        code.last_known_slot = noted.slot if noted else None
    note = compiled.optional(noted.value if noted else None)
    if lasting.ending is not None:
        codes.append(compiled.abilities[lasting.ending])

    def make(state: State, frame: Frame, stamp: int) -> Effect:
        kept = frame[LABELS:captured]
        if noted and note:
            kept[noted.slot - LABELS] = note(state, frame)
        kept[0], kept[YOU - LABELS] = labels.settled(kept[0]), you(state, frame)
        state.fuel -= len(codes)
        entries = tuple(
            [
                Entry(code, frame[THIS], stamp, (code, 0, *kept, *code.blank[captured:]))
                for code in codes
            ]
        )
        return Effect(entries)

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
