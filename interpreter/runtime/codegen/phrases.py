"""`can`: one phrase, tried ahead by itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, ORIGIN, THIS
from interpreter.runtime.codegen import calls
from interpreter.runtime.codegen.expressions import Writer
from interpreter.runtime.codegen.frames import variable
from interpreter.runtime.codegen.script import Script, lazily
from interpreter.runtime.codegen.statements import Assembler
from interpreter.runtime.codegen.steps import StepWriter, illegal, leave, legal
from interpreter.runtime.modes import Mode
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state.data import NOTHING
from interpreter.runtime.vm.code import Code
from interpreter.runtime.vm.faults import Fault

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled


class Alone(Code):
    """Does one phrase, in a frame that has the slots of the one that the phrase is written in.

    `is_allowed` takes the state and `slots_read`.
    """

    def __init__(self, compiled: Compiled, call: ir.Call) -> None:
        super().__init__(compiled, "trying this ahead", call.span, FIRST_LOCAL)
        self._call, self._weight = call, compiled.traits.weight((call,))
        self.slots_read = sorted(compiled.reads.slots(call))
        self.is_allowed = lazily(self._glancing)
        self.add(call.span, leave)

    def assemble(self) -> None:
        end, failed = self.add(self.span, leave, legal), self.add(self.span, leave, illegal)
        call = calls.assemble(Assembler(self, 0, end, failed), self._call, end)

        def begin(out: StepWriter) -> int:
            out.spend(self._weight)
            return call

        self.repeat_step(0, self.add(self.span, begin))

    def frame_in(self, out: Writer) -> str:
        slots = range(THIS, max([ORIGIN, *self.slots_read]) + 1)
        held = [out.slot(at) if at in self.slots_read else out.name(NOTHING) for at in slots]
        return f"[{out.name(self)}, 0, {', '.join(held)}]"

    def _glancing(self) -> Script:
        """`lookahead.is_allowed`, with the usual case written out."""
        out = StepWriter(self, Mode.GLANCE, *map(variable, self.slots_read))
        out.slots = {slot: variable(slot) for slot in self.slots_read}
        phrase = out.temporary(self.frame_in(out))
        in_full = out.call(lookahead.is_allowed, phrase)
        if self._call.batch is not None:
            out.give(in_full)
            return out
        trying = out.temporary("state.trying")
        out.line(
            f"if state.is_scrutinised or ({trying} and {phrase} in {trying}): return {in_full}"
        )
        if self.compiled.traits[self._call.verb].prepaid:
            out.spend(self._weight)
        compelled = out.temporary("state.compelled") if self.compiled.has_musts else None
        out.line(f"state.trying = {trying} + ({phrase},)")
        with out.under("try"):
            verdict = out.temporary(calls.glance_at(out, self._call))
        with out.under(f"except {out.name(Fault)} as fault"):
            out.line(f"fault.sources.add({out.slot(THIS)})")
            out.line("raise")
        with out.under("finally"):
            out.line(f"state.trying = {trying}")
            if compelled:
                out.line(f"state.compelled = {compelled}")
        out.give(
            f"{in_full} if {verdict} is {out.name(lookahead.UNSURE)} else {verdict} is not False"
        )
        return out
