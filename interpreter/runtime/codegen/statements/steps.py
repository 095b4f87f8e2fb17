"""Numbered steps, and the functions that go on from each. See docs/architecture.md."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Final, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import LABELS, POSITION
from interpreter.runtime.codegen.expressions.dispatch import ExpressionWriter
from interpreter.runtime.compiled.code import Code
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Function, Lazy
from interpreter.runtime.flow import probing
from interpreter.runtime.flow.secrecy import secrecy_of
from interpreter.syntax.source import Span

# Past either, a function hands over to another: each position is then written a few times at most.
_MOST_STEPS: Final = 60
_DEEPEST_BLOCK: Final = 9
# Past this position, like steps share their source, since compiling it is the slow part.
_LONG_BODY: Final = 200


class Mode(Enum):
    RUN = "plays on as far as it can"
    SINGLE = "takes one step, with no short cuts, for a thorough tracer"
    PROBE = "looks ahead, and changes nothing but its frame"


# Writes a step, and gives the position of the next, or None if the function has returned.
Write = Callable[["StepWriter"], int | None]


Reading = tuple[ir.Node | int, ...]


class Step(NamedTuple):
    """How to write it, for playing and for looking ahead."""

    run: Write
    probe: Write


def changing(write: Write) -> Step:
    """A step that changes the state. Looking ahead stops here, with a legal verdict."""
    return Step(write, lambda out: out.give("True"))


def local(write: Write) -> Step:
    """One that changes only its own frame, and so can look ahead itself."""
    return Step(write, write)


def unseen(write: Write, then: int) -> Step:
    """One that looking ahead passes over."""
    return Step(write, goes_to(then))


def refusing(write: Write) -> Step:
    """One that ends a body which was refused. Looking ahead stops with an illegal verdict."""
    return Step(write, lambda out: out.give("False"))


def ending(write: Write) -> Step:
    """One that ends its frame. Looking ahead goes on with the frames that wait on it."""
    return Step(write, lambda out: out.give("None"))


def leave(out: StepWriter) -> None:
    out.line("stack.pop()")
    out.give("None")


def goes_to(then: int) -> Write:
    return lambda out: then


def does(act: Function, then: int) -> Write:
    """Its work is done by an ordinary function of the state and the frame."""

    def write(out: StepWriter) -> int:
        out.line(out.call(act, "frame"))
        return then

    return write


def hands_over(run: Function) -> Write:
    """An ordinary function goes on with the frame, as one of `Code.runs` would."""
    return lambda out: out.give(out.call(run, "frame"))


class Loop(NamedTuple):
    """`after` is where `stop loop` goes."""

    body: ir.Block
    after: int


class Assembler(ABC):
    """Makes the steps of one code. Each names its successor, so a block is built last line first.

    A body goes to `end` when it stops, and to `failed` when it is refused. It goes to `unmet`,
    if there is one, when a cost is not met.
    """

    end: int
    failed: int
    unmet: int | None = None
    loop: Loop | None = None  # the nearest around the statement being assembled

    def __init__(self, compiled: Compiled, code: Code, size: int) -> None:
        self.compiled, self.code = compiled, code
        self.steps: list[Step] = []
        self.offered_calls: set[ir.Statement] = set()  # each is the first step of a `may`
        self.looped_calls: set[ir.Statement] = set()  # each is done for every item of a list
        self.scratch = size  # the first slot that no enclosing statement is using

    @abstractmethod
    def statement(self, statement: ir.Statement, then: int, block_end: int) -> int:
        """Add its steps, and give the position of the first."""

    @abstractmethod
    def block(self, block: ir.Block, end: int) -> int:
        """The same for several, after which it goes on at `end`."""

    def add(self, span: Span, step: Step) -> int:
        self.code.spans[len(self.steps)] = span
        self.steps.append(step)
        return len(self.steps) - 1

    def alias(self, at: int, original: int) -> None:
        self.steps[at], self.code.spans[at] = self.steps[original], self.code.spans[original]

    def resumption(self, caller: Span, then: int) -> int:
        """A position of its own for going on at `then`, so that a trace can name the caller."""
        at = self.add(self.code.spans[then], self.steps[then])
        self.code.callers[at] = caller
        return at


def link(code: Code, assemble: Callable[[], Assembler]) -> Callable[[], Assembler]:
    """Give a code its functions. Its steps are assembled once, when one is first needed."""
    assembled = cache(assemble)

    def functions(mode: Mode) -> Lazy[int, Function]:
        def generate(at: int) -> Function:
            out = StepWriter(assembled(), mode, "frame", *["waiting"] * (mode is Mode.PROBE))
            out.block(at)
            return out.function()

        return Lazy(generate)

    code.runs, code.single_steps, code.probes = map(functions, Mode)
    return assembled


class StepWriter(ExpressionWriter):
    def __init__(self, assembler: Assembler, mode: Mode, *parameters: str) -> None:
        super().__init__(assembler.compiled, *parameters, frame="frame")
        self.code, self.mode, self.is_probe = assembler.code, mode, mode is Mode.PROBE
        self._steps, self._room = assembler.steps, 1 if mode is Mode.SINGLE else _MOST_STEPS

    def block(self, at: int | None, until: int | None = None) -> bool:
        """Write the steps from `at`. Gives whether they can reach `until`."""
        around = self.span
        while at is not None and at != until:
            if self._room <= 0 or self.depth > _DEEPEST_BLOCK:
                self.stop_at(at)
                self.give("(frame, waiting)" if self.is_probe else "True")
                at = None
                break
            self._room -= 1
            step, self.span, temporaries = self._steps[at], self.code.spans[at], self.temporaries
            at = (step.probe if self.is_probe else step.run)(self)
            self.temporaries = temporaries  # Python clears every variable at each call
        self.span = around
        return at is not None

    def store(self, slot: int, value: str) -> None:
        self.line(f"frame[{slot}] = {value}")

    def track(self, function: Function, *arguments: object, reading: Reading = ()) -> None:
        """Call one of `flow.tracking`, unless the nodes and slots it is `reading` have no label."""
        self.line(f"if {self.may_have_label(*reading)}: {self.on_frame(function, *arguments)}")

    def may_have_label(self, *reading: ir.Node | int) -> str:
        """A probe needs labels only while it is watched."""
        secrecy, nodes = (
            secrecy_of(self.compiled),
            [one for one in reading if not isinstance(one, int)],
        )
        tracks = "state.watch" if self.is_probe else "state.tracks"
        if any(secrecy.may_be_secret[node] for node in nodes):
            return tracks
        slots = {one for one in reading if isinstance(one, int)}.union(
            *(secrecy.slots[one] for one in nodes)
        )
        labelled = " or ".join(f"{slot} in frame[{LABELS}]" for slot in sorted(slots)) or "False"
        return f"(frame[{LABELS}] and ({labelled}) and {tracks})"

    def on_frame(self, function: Function, *arguments: object) -> str:
        return self.call(function, "frame", *map(self.name, arguments))

    def doubts(self, *parts: ir.Expr) -> str:
        """In a probe: whether the chooser cannot know their values."""
        return f"({self.may_have_label(*parts)} and {self.on_frame(probing.is_in_doubt, *parts)})"

    def stop_at(self, position: int | str) -> None:
        """Note where to go on, in case this function is left."""
        is_far = isinstance(position, int) and position > _LONG_BODY
        self.store(POSITION, self.entry(position) if is_far else str(position))

    def run_inside(self, back: int, start: Function, *arguments: str) -> None:
        """Call what may put frames on the stack. If they have to wait, this one waits at `back`."""
        self.stop_at(back)
        self.line(f"if {self.call(start, *arguments)}: return True")

    def try_inside(self, back: int, probe: Function, *arguments: str) -> None:
        self.stop_at(back)
        verdict = self.temporary(self.call(probe, "(frame, waiting)", *arguments))
        self.line(f"if {verdict} is not None: return {verdict}")


def scratch_slots(block: ir.Block) -> int:
    """The slots that a block needs beyond its named ones: two for each level of loop."""
    most = 0
    for statement in block:
        own = 2 if isinstance(statement, ir.ForEach | ir.Given) else 0
        for inner in ir.blocks(statement):
            most = max(most, own + scratch_slots(inner))
    return most
