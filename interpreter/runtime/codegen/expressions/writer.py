"""A script that can name the slots of a frame, charge for steps, and use the memo."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Final

from interpreter.program import ir
from interpreter.runtime import faults
from interpreter.runtime.codegen.script import Script
from interpreter.runtime.compiled import memo_index
from interpreter.runtime.compiled.dependencies import Sources
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import NOTHING, Frame
from interpreter.runtime.state.memo import EMPTY

SHORT_LIST: Final = 31  # going through one is covered by the weight of the expression


def variable(slot: int) -> str:
    return f"v{slot}"


class Writer(Script, ABC):
    """A slot is read from `slots` if it is there, and else from the list named `frame`."""

    def __init__(self, compiled: Compiled, *parameters: str, frame: str | None = None) -> None:
        super().__init__(*parameters)
        self.compiled, self.frame = compiled, frame
        self.slots: dict[int, str] = {}
        self.memoized_on: Sources | None = None  # what the enclosing table depends on

    @abstractmethod
    def value(self, expr: ir.Expr) -> str:
        """A Python expression, after any lines that it needs first."""

    @abstractmethod
    def test(self, expr: ir.Expr) -> str:
        """For where only truthiness matters, so that things and lists need no converting."""

    def slot(self, at: int) -> str:
        return self.slots.get(at) or (f"{self.frame}[{at}]" if self.frame else self.name(NOTHING))

    @contextmanager
    def binding(self, slots: Mapping[int, str]) -> Iterator[None]:
        before, self.slots = self.slots, {**self.slots, **slots}
        yield
        self.slots = before

    def new_frame(self, blank: Frame, filled: Mapping[int, str]) -> str:
        frame = self.temporary(f"{self.name(blank)}.copy()")
        for slot, value in filled.items():
            self.line(f"{frame}[{slot}] = {value}")
        return frame

    def spend(self, steps: int | str, *, checks: bool = True) -> None:
        self.line(f"state.fuel -= {steps}")
        if checks:
            self.line(f"if state.fuel < 0: raise {self.name(faults.out_of_steps)}()")

    def charged(self, items: ir.Expr, shift: int = 3) -> str:
        """A list that is about to be gone through, at a step for every 2**shift items."""
        held = self.hold(self.value(items))
        self.line(f"if len({held}) > {SHORT_LIST}: state.spend(len({held}) >> {shift})")
        return held

    def recall(self, table: int, key: str | None, afresh: Callable[[], str]) -> str:
        """A table with no key holds its one result itself."""
        found = self.temporary(f"tables[{table}]" + ("" if key is None else f".get({key})"))
        with self.under(f"if {found} is {self.name(EMPTY if key is None else None)}"):
            self.line(f"{found} = {afresh()}")
        return found

    def keep(self, table: int, key: str | None, value: str, *, is_list: bool) -> None:
        note = f"state.filled |= {1 << table}"
        if key is None:
            self.line(f"tables[{table}] = {value}")
            self.line(note)
            return
        with self.when(f"len({value}) <= {memo_index.LONGEST_RESULT}" if is_list else "True"):
            results = self.temporary(f"tables[{table}]")
            with self.under(f"if {results} and len({results}) < {memo_index.MOST_RESULTS}"):
                self.line(f"{results}[{key}] = {value}")
            with self.under("else"):
                self.line(f"tables[{table}] = {{{key}: {value}}}")
                self.line(note)
