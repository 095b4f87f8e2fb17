"""Generating code that is no verb or ability: one phrase for `can`, or typed statements."""

from __future__ import annotations

from functools import partial

from interpreter.program import ir
from interpreter.runtime.codegen.statements import steps
from interpreter.runtime.codegen.statements.dispatch import StatementAssembler
from interpreter.runtime.codegen.statements.steps import Assembler, StepWriter, leave
from interpreter.runtime.compiled.code import Code
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.weights import weight


def link_body(compiled: Compiled, code: Code, size: int) -> Code:
    """Its frames run `code.body` from position 0. `size` is how many slots that names."""
    steps.link(code, partial(_assemble, compiled, code, size))
    return code


def compile_phrase(compiled: Compiled, call: ir.Call) -> Code:
    code = Code("trying this ahead", call.span, ir.FIRST_LOCAL, (call,))
    return link_body(compiled, code, ir.FIRST_LOCAL)


def _assemble(compiled: Compiled, code: Code, size: int) -> Assembler:
    def begin(out: StepWriter) -> int:
        out.spend(weight(*code.body))
        return first

    assembler = StatementAssembler(compiled, code, size)
    assembler.add(code.span, steps.local(begin))
    assembler.end = assembler.add(code.span, steps.changing(leave))
    assembler.failed = assembler.add(code.span, steps.refusing(leave))
    first = assembler.block(code.body, assembler.end)
    return assembler
