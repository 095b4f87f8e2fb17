"""Writing a run of steps as one function. See "Steps" in docs/architecture.md."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from interpreter.program.ir import POSITION
from interpreter.runtime.codegen.frames import FrameWriter
from interpreter.runtime.codegen.script import Function
from interpreter.runtime.modes import Mode
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state.data import Frame
from interpreter.runtime.vm import machine

if TYPE_CHECKING:
    from interpreter.runtime.state.game_state import State
    from interpreter.runtime.vm.code import Code

# Past either, a function hands over to another: each position is then written a few times at most.
_MOST_STEPS: Final = 60
_DEEPEST_BLOCK: Final = 9
_SHORT_ENDING: Final = 2
# Past this position, like steps share their source, since compiling it is the slow part.
_LONG_BODY: Final = 200


# Writes a step, and gives the position of the next, or None if the function has returned.
Write = Callable[["StepWriter"], int | None]


class StepWriter(FrameWriter):
    def __init__(self, code: Code, mode: Mode, *parameters: str) -> None:
        super().__init__(code, mode, *parameters)
        self.at = 0  # the position of the step being written
        self.has_made_frame = False
        self._room = 1 if mode is Mode.SINGLE else _MOST_STEPS

    def block(self, at: int | None, until: int | None = None) -> bool:
        """Write the steps from `at`. Gives whether they can reach `until`."""
        around = self.span, self.at, self.slots
        while at is not None and at != until:
            if (self._room <= 0 or self.depth > _DEEPEST_BLOCK) and not self._stays_whole:
                self._break_off(at)
                at = None
                break
            self._room -= 1
            self.at, self.span = at, None if self.is_probe else self.code.spans[at]
            step = self.code.steps[at]
            with self.reusing_temporaries():
                at = (step.probe if self.is_probe else step.run)(self)
        self.span, self.at, self.slots = around
        return at is not None

    @property
    def _stays_whole(self) -> bool:
        return self.code.is_plain and self.frame is None

    def _break_off(self, at: int) -> None:
        if self.mode is Mode.GLANCE:
            self.give(self.name(lookahead.UNSURE))
            return
        with self.stacked(at):
            self.give("(frame, waiting)" if self.is_probe else "True")

    def stop_at(self, position: int | str) -> None:
        """Note where to go on, in case this function is left."""
        assert self.keeps_frame
        self.stops += 1
        if isinstance(position, int) and position > _LONG_BODY:
            position = self.entry(position)
        self.line(f"frame[{POSITION}] = {position}")

    @contextmanager
    def stacked(self, at: int) -> Iterator[None]:
        """For lines that leave the function, and need the frame on the stack at that position."""
        if self.keeps_frame:
            self.stop_at(at)
            yield
            return
        self.line(f"frame = {self.copy_of_frame(at=at)}")
        self.line("stack.append(frame)")
        self.frame = "frame"
        yield
        self.frame = None

    def has_frame(self, otherwise_at: int | None = None) -> bool:
        """Put the frame on the stack for this step, if it is not there yet.

        Inside a block, it gives False: the rest is written there, or left to another function.
        """
        if self.keeps_frame:
            return True
        at = self.at if otherwise_at is None else otherwise_at
        self.line(f"frame = {self.copy_of_frame(at=self.at)}")
        if self.code.is_tall:
            with self.under(f"if len(stack) >= {machine.SHALLOW}"):
                self.give(self.call(machine.push, "frame", at))
        self.line("stack.append(frame)")
        if self.depth == 1:
            self.frame, self.has_made_frame = "frame", True
            return True
        if self.code.steps_to_end.get(at, _MOST_STEPS) <= min(_SHORT_ENDING, self._room - 1):
            self._write_ending(at)
        else:
            self.give(self.call(self.code.function(Mode.RUN, at), "frame"))
        return False

    def _write_ending(self, at: int) -> None:
        room, self.frame, self.has_made_frame = self._room, "frame", True
        self.block(at)
        self._room, self.frame, self.has_made_frame = room, None, False

    def run_inside(self, back: int, start: Function, *arguments: str) -> None:
        """Call what may put frames on the stack. If they have to wait, this one waits at `back`."""
        self.stop_at(back)
        self.line(f"if {self.call(start, *arguments)}: return True")

    def try_inside(self, back: int, probe: Function, *arguments: str) -> None:
        if self.mode is Mode.PROBE:
            self.stop_at(back)
            arguments = ("(frame, waiting)", *arguments)
        verdict = self.temporary(self.call(probe, *arguments))
        self.line(f"if {verdict} is not None: return {verdict}")

    def glance_from(self, at: int, given: Mapping[int, str]) -> str:
        """A call that glances at the steps from a position, with some slots filled first."""
        self.stops += 1
        passed = given if self.keeps_frame else {**self.slots, **given}
        function = self.code.glance(at, tuple(passed), has_frame=self.frame is not None)
        return self.call(function, *filter(None, [self.frame]), *passed.values())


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

    def write(out: StepWriter) -> int | None:
        if not out.has_frame():
            return None
        out.line(out.call(act, "frame"))
        return then

    return write
