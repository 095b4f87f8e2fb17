"""Writing a run of steps as one function. See "Steps" in docs/architecture.md."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from interpreter.check.ir import POSITION
from interpreter.runtime.data import Frame
from interpreter.runtime.modes import Mode
from interpreter.runtime.writing.expressions import Writer
from interpreter.runtime.writing.script import Function

if TYPE_CHECKING:
    from interpreter.runtime.code import Code
    from interpreter.runtime.state import State

# Past either, a function hands over to another: each position is then written a few times at most.
_MOST_STEPS: Final = 60
_DEEPEST_BLOCK: Final = 9
# Past this position, like steps share their source, since compiling it is the slow part.
_LONG_BODY: Final = 200


# Writes a step, and gives the position of the next, or None if the function has returned.
Write = Callable[["StepWriter"], int | None]


class StepWriter(Writer):
    """Every slot is kept up to date in the frame, even one that has a name in `slots`."""

    def __init__(self, code: Code, mode: Mode, *parameters: str) -> None:
        super().__init__(code.compiled, *parameters, frame="frame")
        self.code, self.mode = code.assembled(), mode
        self.is_probe = mode is Mode.PROBE
        self.has_made_frame = False
        self.stops = 0  # how many places so far might be gone on from by another function
        self._room = 1 if mode is Mode.SINGLE else _MOST_STEPS

    def block(self, at: int | None, until: int | None = None) -> bool:
        """Write the steps from `at`. Gives whether they can reach `until`."""
        span = self.span
        while at is not None and at != until:
            if self._room <= 0 or self.depth > _DEEPEST_BLOCK:
                self.stop_at(at)
                self.give("(frame, waiting)" if self.is_probe else "True")
                at = None
                break
            self._room -= 1
            self.span = None if self.is_probe else self.code.spans[at]
            step = self.code.steps[at]
            at = (step.probe if self.is_probe else step.run)(self)
        self.span = span
        return at is not None

    def stop_at(self, position: int | str) -> None:
        """Note where to go on, in case this function is left."""
        self.stops += 1
        if isinstance(position, int) and position > _LONG_BODY:
            position = self.entry(position)
        self.line(f"frame[{POSITION}] = {position}")

    def run_inside(self, back: int, start: Function, *arguments: str) -> None:
        """Call what may put frames on the stack. If they have to wait, this one waits at `back`."""
        self.stop_at(back)
        self.line(f"if {self.call(start, *arguments)}: return True")

    def try_inside(self, back: int, probe: Function, *arguments: str) -> None:
        self.stop_at(back)
        verdict = self.temporary(self.call(probe, "(frame, waiting)", *arguments))
        self.line(f"if {verdict} is not None: return {verdict}")

    def store(self, slot: int, value: str) -> None:
        self.line(" = ".join(filter(None, (f"frame[{slot}]", self.slots.get(slot), value))))


def legal(out: StepWriter) -> None:
    """It has reached a change of state."""
    out.give("True")


def illegal(out: StepWriter) -> None:
    out.give("False")


def returns(out: StepWriter) -> None:
    """It has reached the end of its frame."""
    out.give("None")


def leave(out: StepWriter) -> None:
    out.line("stack.pop()")
    out.give("None")


def goes_to(then: int) -> Write:
    return lambda out: then


def does(act: Callable[[State, Frame], None], then: int) -> Write:
    """A step whose work is done by an ordinary function."""

    def write(out: StepWriter) -> int:
        out.line(out.call(act, "frame"))
        return then

    return write
