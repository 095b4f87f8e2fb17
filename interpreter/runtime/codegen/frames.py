"""Where a written function keeps its slots. See "Frames are made late" in docs/architecture.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, Final

from interpreter.program.ir import POSITION, Node
from interpreter.runtime.codegen.expressions import Writer
from interpreter.runtime.codegen.script import tuple_of
from interpreter.runtime.modes import Mode
from interpreter.runtime.state.data import Frame

if TYPE_CHECKING:
    from interpreter.runtime.vm.code import Code

_FEW_BLANKS: Final = 4
_TEMPORARY: Final = re.compile(r"t\d+")


def variable(slot: int) -> str:
    return f"v{slot}"


def items_of(out: Writer, blank: Frame, filled: Mapping[int, str]) -> Iterator[str]:
    """Those of a new frame, written out."""
    for is_filled, run in groupby(enumerate(blank), lambda pair: pair[0] in filled):
        slots, blanks = zip(*run, strict=True)
        if is_filled:
            yield from map(filled.__getitem__, slots)
        elif len(blanks) <= _FEW_BLANKS:
            yield from map(out.name, blanks)
        else:
            yield f"*{out.name(blanks)}"


class FrameWriter(Writer):
    """A slot with a name in `slots` has it until the end of the block.

    A slot that the rules assign to again is always named by its own variable. Any other may borrow
    the name of its value.
    """

    def __init__(self, code: Code, mode: Mode, *parameters: str) -> None:
        super().__init__(
            code.compiled, *parameters, frame="frame" if "frame" in parameters else None
        )
        self.code, self.mode = code.assembled(), mode
        self.title = code.title if mode is Mode.RUN else None
        self.is_probe = mode in (Mode.PROBE, Mode.GLANCE)
        self.stops = 0  # how many places so far might be gone on from by another function
        self._unsteady = {variable(slot) for slot in code.changing}

    @property
    def keeps_frame(self) -> bool:
        """Whether there is a frame that has every slot up to date. A glance only reads its own."""
        return self.frame is not None and self.mode is not Mode.GLANCE

    def slot(self, at: int) -> str:
        if self.frame or at in self.slots:
            return super().slot(at)
        return self.name(self.code.blank[at])

    @contextmanager
    def reusing_temporaries(self) -> Iterator[None]:
        """Around a step. Python clears every variable of a function at each call."""
        before = self.temporaries
        yield
        kept = (int(name[1:]) for name in self.slots.values() if _TEMPORARY.fullmatch(name))
        self.temporaries = max(before, *kept, 0)

    def steady(self, value: str) -> str:
        """A name for a value, which later statements leave alone."""
        return self.temporary(value) if value in self._unsteady else self.hold(value)

    def store(self, slot: int, value: str) -> None:
        targets = [f"frame[{slot}]"] if self.keeps_frame else []
        self.slots = slots = dict(self.slots)
        if slot in self.code.changing:
            if slot in slots or not targets:
                slots[slot] = variable(slot)
                targets.append(slots[slot])
        elif not targets or (value.isalnum() and value not in self._unsteady):
            slots[slot] = value = self.steady(value)
        else:
            slots.pop(slot, None)
        if targets:
            self.line(" = ".join([*targets, value]))

    def copy_of_frame(self, given: Mapping[int, str] | None = None, at: int | None = None) -> str:
        """A new list with every slot as it is now, apart from those given."""
        self.stops += 1
        changes = {**({} if self.keeps_frame else self.slots), **(given or {})}
        if at is not None:
            changes[POSITION] = str(at)
        if self.frame is None:
            return f"[{', '.join(items_of(self, self.code.blank, changes))}]"
        copy = self.temporary("frame.copy()")
        for slot, value in changes.items():
            self.line(f"{copy}[{slot}] = {value}")
        return copy

    def event(self) -> str:
        """As much of a verb's frame as hooks read."""
        assert self.code.verb is not None
        head = range(self.code.verb.result_slot + 1)
        if self.keeps_frame or (self.frame and self.code.changing.isdisjoint(head)):
            return "frame"
        return self.temporary(tuple_of([self.slot(at) for at in head]))

    def readable(self, node: Node) -> str:
        """What can stand for the frame, as far as this node reads it."""
        if self.keeps_frame:
            return "frame"
        slots = self.compiled.reads.slots(node)
        return f"{{{', '.join(f'{at}: {self.slot(at)}' for at in sorted(slots))}}}"
