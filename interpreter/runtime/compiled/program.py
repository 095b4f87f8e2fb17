"""A program's compiled parts, shared by all its games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Goal, Program, Verb
from interpreter.runtime.compiled import board_fields
from interpreter.runtime.compiled.code import AbilityCode, Code, ValueCode, VerbCode
from interpreter.runtime.compiled.dependencies import Dependencies
from interpreter.runtime.compiled.layout import FIRST_FIELD
from interpreter.runtime.compiled.memo_index import MemoIndex
from interpreter.runtime.compiled.usage import Usage, source_of_key
from interpreter.runtime.data import Function, Lazy, Text


class Compiled(Usage, ABC):
    """`codegen.program` fills the tables, each entry when it is first needed."""

    verbs: Lazy[Verb, VerbCode]
    values: Lazy[Field, ValueCode]
    abilities: Lazy[Ability, AbilityCode]
    fields_read: Lazy[Definition, tuple[Text, ...]]
    phrases: Lazy[ir.Call, Code]  # each does one phrase, with the slots of the frame around it
    movers: Lazy[tuple[int, bool], Lazy[int, Lazy[Definition | None, Function]]]

    secrecy: Any = None  # see `flow.secrecy.secrecy_of`

    def __init__(self, program: Program, *, open_ended: bool) -> None:
        super().__init__(program, open_ended=open_ended)
        self.dependencies = Dependencies(self)
        sources = FIRST_FIELD + len(program.fields) - self.history_source(len(program.verbs))
        self.memo = MemoIndex(self.dependencies, sources, is_on=not open_ended)
        self.goals_table = self.memo.table_for(Goal, frozenset({source_of_key(self.goal_key)}))
        self.placed = Lazy(self._placed)

    @abstractmethod
    def evaluator(self, expr: ir.Expr) -> Function:
        """A function of a state and a frame, which gives the expression's value."""

    @abstractmethod
    def tester(self, expr: ir.Expr) -> Function:
        """As `evaluator`, for where only truthiness matters."""

    @cached_property
    def drawn_unasked(self) -> list[Field]:
        return board_fields.drawn_unasked(self)

    def optional(self, expr: ir.Expr | None) -> Function | None:
        return None if expr is None else self.evaluator(expr)

    def builtin(self, verb: str) -> VerbCode:
        return self.verbs[self.program.verbs.first(verb)]

    def value(self, builtin_field: str) -> ValueCode:
        return self.values[self.program.fields.first(builtin_field)]

    def _placed(self, key: tuple[Definition, int]) -> tuple[AbilityCode, ...]:
        """The abilities to index while a thing is in a zone, or those that work ANYWHERE."""
        model, zone = key
        return tuple(self.abilities[a] for a in model.abilities if self.works_in(model, a, zone))
