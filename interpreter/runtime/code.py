"""Compiled blocks: flat lists of steps, each with a twin that only looks ahead."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, Final

from interpreter.check import ir
from interpreter.runtime.data import NOTHING, Frame
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.check.model import Verb
    from interpreter.runtime.state import State

# A step gives the position of the next, or one of these.
SWITCH: Final = -1  # the stack has changed
PAUSE: Final = -2  # a question is waiting


class Verdict(Enum):
    LEGAL = "reached a change of state"
    ILLEGAL = "was refused"
    RETURN = "reached the end of its frame"


# A probe gives the next position, a verdict, frames to enter, or alternatives of which one will do.
Outcome = int | Verdict | tuple[Frame, ...] | Iterator[Frame]
Step = Callable[["State", Frame], int]
Probe = Callable[["State", Frame], Outcome]


def legal(state: State, frame: Frame) -> Outcome:
    return Verdict.LEGAL


def illegal(state: State, frame: Frame) -> Outcome:
    return Verdict.ILLEGAL


def returns(state: State, frame: Frame) -> Outcome:
    return Verdict.RETURN


def leave(state: State, frame: Frame) -> int:
    state.stack.pop()
    return SWITCH


class Code:
    """`spans` gives each step's line; `callers` the line a frame waits on at that position."""

    __slots__ = ("blank", "callers", "probes", "span", "spans", "steps", "title", "verb", "weight")

    def __init__(self, title: str, span: Span, size: int) -> None:
        self.title, self.span = title, span
        self.verb: Verb | None = None  # set if its frames are events
        self.blank: Frame = [self, 0, *[NOTHING] * (size - 2)]
        self.steps: list[Step] = []
        self.probes: list[Probe] = []
        self.spans: list[Span] = []
        self.callers: dict[int, Span] = {}
        self.weight = 1  # the steps that one run of it is charged

    def add(self, span: Span, step: Step, probe: Probe | None = None) -> int:
        """With no probe, the step changes only its frame, and so can look ahead itself."""
        self.steps.append(step)
        self.probes.append(probe or step)
        self.spans.append(span)
        return len(self.steps) - 1

    def put(self, at: int, step: Step, probe: Probe | None = None) -> None:
        self.steps[at], self.probes[at] = step, probe or step

    def repeat_step(self, at: int, original: int) -> None:
        self.put(at, self.steps[original], self.probes[original])
        self.spans[at] = self.spans[original]

    def add_entrance(self, assemble: Callable[[], None]) -> int:
        """A step that has the body compiled when first reached, which must overwrite it."""
        at = len(self.steps)

        def compile_first(state: State, frame: Frame) -> int:
            assemble()
            state.spend(self.weight)
            return at

        return self.add(self.span, compile_first)


def scratch_slots(block: ir.Block) -> int:
    """The slots that a block needs beyond its named ones: two for each level of loop."""
    most = 0
    for statement in block:
        match statement:
            case ir.ForEach() | ir.Given():
                most = max(most, 2 + scratch_slots(statement.body))
            case ir.Repeat():
                most = max(most, scratch_slots(statement.body))
            case ir.If():
                most = max(most, scratch_slots(statement.then), scratch_slots(statement.otherwise))
            case ir.Menu():
                bodies = (statement.declined, *(branch.body for branch in statement.branches))
                most = max(most, *map(scratch_slots, bodies))
    return most
