"""A body of rules as numbered steps. A frame can stop at any of them, and go on from there."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple

from interpreter.program import ir
from interpreter.runtime.codegen import steps
from interpreter.runtime.codegen.frames import variable
from interpreter.runtime.codegen.script import Function, lazily
from interpreter.runtime.codegen.steps import Write
from interpreter.runtime.modes import Mode
from interpreter.runtime.state.data import NOTHING, Frame, Lazy
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.program.model import Verb
    from interpreter.runtime.compiled import Compiled
    from interpreter.runtime.state.game_state import State

# It gives True if the machine must look at the stack again. If not, its frame has ended.
Run = Callable[["State", Frame], bool | None]

# In place of a position: the stack has changed, or a question is waiting.
ELSEWHERE: Final = -1


class Step(NamedTuple):
    """How to write it, for playing and for looking ahead."""

    run: Write
    probe: Write


class Code:
    """`spans` gives each step's line; `callers` the line a frame waits on at that position.

    `runs` and `glances` have the functions that go on from each position.
    """

    # Of a verb: see `traits`.
    is_plain = False
    is_tall = False

    def __init__(self, compiled: Compiled, title: str, span: Span, size: int) -> None:
        self.compiled, self.title, self.span = compiled, title, span
        self.verb: Verb | None = None  # set if its frames are events
        self.blank: Frame = [self, 0, *[NOTHING] * (size - 2)]
        self.steps: list[Step] = []
        self.spans: list[Span] = []
        self.callers: dict[int, Span] = {}
        self.runs: list[Function] = []
        self.glances: Lazy[int, Function] = Lazy(lambda at: self.glance(at, (), has_frame=True))
        self.calls: dict[int, ir.Call] = {}  # the steps that do one phrase
        self.never_refused: set[int] = set()  # positions from which nothing in it can say no
        self.steps_to_end: dict[int, int] = {}  # from the positions with no branch after them
        self.changing: set[int] = set()  # the slots that are assigned to again
        self._functions: dict[tuple[Mode, int], Function] = {}
        self._glances: dict[tuple[int, tuple[int, ...], bool], Function] = {}
        self._is_assembled = False

    def assemble(self) -> None:
        """Add the steps of the body. It is put off until one of them is needed."""

    def add(self, span: Span, run: Write, probe: Write | None = None) -> int:
        """With no probe, the step changes only its frame, and so can look ahead itself."""
        self.steps.append(Step(run, probe or run))
        self.spans.append(span)
        self.runs.append(_first_run)
        return len(self.steps) - 1

    def add_by_hand(self, span: Span, run: Run) -> int:
        at = self.add(span, steps.legal)
        self.put_by_hand(at, run)
        return at

    def put_by_hand(self, at: int, run: Run) -> None:
        self.steps[at] = Step(lambda out: out.give(out.call(run, "frame")), self.steps[at].probe)
        self.runs[at] = self._functions[Mode.RUN, at] = self._functions[Mode.SINGLE, at] = run

    def make_legal(self, at: int) -> None:
        """Looking ahead from here is sure to reach a change."""
        self.steps[at] = Step(self.steps[at].run, steps.legal)

    def repeat_step(self, at: int, original: int) -> None:
        self.steps[at], self.spans[at] = self.steps[original], self.spans[original]

    def assembled(self) -> Code:
        if not self._is_assembled:
            self.assemble()
            self._is_assembled = True
        return self

    def function(self, mode: Mode, at: int) -> Function:
        """The one that goes on from a position."""

        def script() -> steps.StepWriter:
            out = steps.StepWriter(
                self, mode, "frame", *(["waiting"] if mode is Mode.PROBE else [])
            )
            out.block(at)
            return out

        if (mode, at) not in self._functions:
            self._functions[mode, at] = lazily(script)
        return self._functions[mode, at]

    def glance(self, at: int, slots: tuple[int, ...], *, has_frame: bool) -> Function:
        """One that takes the frame, if there is one, and then the slots that differ from it."""

        def script() -> steps.StepWriter:
            names = {slot: variable(slot) for slot in slots}
            out = steps.StepWriter(self, Mode.GLANCE, *["frame"] * has_frame, *names.values())
            out.slots = names
            for slot in sorted(self.changing.difference(slots)) if has_frame else ():
                out.store(slot, f"frame[{slot}]")
            out.block(at)
            return out

        if (key := (at, slots, has_frame)) not in self._glances:
            self._glances[key] = lazily(script)
        return self._glances[key]


def _first_run(state: State, frame: Frame) -> object:
    code, at = frame[ir.CODE], frame[ir.POSITION]
    code.runs[at] = function = code.function(Mode.RUN, at)
    return function(state, frame)


def scratch_slots(block: ir.Block) -> int:
    """The slots that a block needs beyond its named ones: two for each level of loop."""
    most = 0
    for statement in block:
        own = 2 if isinstance(statement, ir.ForEach | ir.Given) else 0
        for inner in ir.blocks(statement):
            most = max(most, own + scratch_slots(inner))
    return most
