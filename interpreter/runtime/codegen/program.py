"""Compiling a program: each part is generated when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from interpreter.program import ir
from interpreter.program.model import Program
from interpreter.runtime.codegen.abilities import compile_ability
from interpreter.runtime.codegen.bodies import compile_phrase
from interpreter.runtime.codegen.expressions.constants import VARIES, constant
from interpreter.runtime.codegen.expressions.dispatch import ExpressionWriter
from interpreter.runtime.codegen.script import Script, lazily
from interpreter.runtime.codegen.values import compile_value
from interpreter.runtime.codegen.verbs import compile_verb
from interpreter.runtime.compiled import footprints
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Function, Lazy, literal
from interpreter.runtime.state import zones


class Generated(Compiled):
    def __init__(self, program: Program, *, open_ended: bool = False) -> None:
        super().__init__(program, open_ended=open_ended)
        self.verbs = Lazy(partial(compile_verb, self))
        self.values = Lazy(partial(compile_value, self))
        self.abilities = Lazy(partial(compile_ability, self))
        self.fields_read = Lazy(
            lambda model: tuple(map(literal, footprints.fields_read(self, model)))
        )
        self.phrases = Lazy(partial(compile_phrase, self))
        self.movers = Lazy(partial(zones.movers, self))

    def evaluator(self, expr: ir.Expr) -> Function:
        if (value := constant(self.layout, expr)) is not VARIES:
            return lambda state, frame: value
        return self._function(ExpressionWriter.value, expr)

    def tester(self, expr: ir.Expr) -> Function:
        return self._function(ExpressionWriter.test, expr)

    def _function(
        self, write: Callable[[ExpressionWriter, ir.Expr], str], expr: ir.Expr
    ) -> Function:
        def script() -> Script:
            out = ExpressionWriter(self, "frame", frame="frame")
            out.give(write(out, expr))
            return out

        return lazily(script)
