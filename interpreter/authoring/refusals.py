"""Which step came to nothing, and why, for the tracers that tell an author."""

from __future__ import annotations

from abc import ABC, abstractmethod

from interpreter.program import ir
from interpreter.program.ir import CODE, POSITION, THIS
from interpreter.program.operators import Operator
from interpreter.runtime.compiled.stages import ABORT
from interpreter.runtime.data import GAME, Frame, Text
from interpreter.runtime.state.game_state import NOTHING_TO_CHOOSE, State, Tracer
from interpreter.runtime.text import narration
from interpreter.runtime.text.wording import plain
from interpreter.runtime.vm import machine
from interpreter.syntax.source import Span


class RefusalTracer(Tracer, ABC):
    """What is refused only in trying ahead is told only as the cause of a refusal in play."""

    _refused_ahead: str | None = None

    @abstractmethod
    def stopped(self, state: State, frame: Frame, words: str, span: Span) -> None:
        """The step at `span`, which is one of this frame's, did not happen."""

    def refused(self, state: State, frame: Frame, span: Span, reason: Text | None) -> None:
        why = f"{plain(state, reason) if reason else span.line_text.strip()} ({span.place})"
        if reason is None and self._refused_ahead and _tries_ahead(frame, span):
            why = self._refused_ahead
        self._refuse(state, frame, span, why)

    def exhausted(self, state: State, frame: Frame, span: Span) -> None:
        if self._refused_ahead is None:
            self.refused(state, frame, span, NOTHING_TO_CHOOSE)
        elif _is_running(state, frame):
            why = f"no option would work. The last: {self._refused_ahead}"
            self._refuse(state, frame, span, why)

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        span = forbid[CODE].span
        who = narration.spell(state, forbid[THIS]) if forbid[THIS] > GAME else "a rule"
        phrase = narration.spell_event(state, event)
        why = f"{phrase} is forbidden by {who}: {span.line_text.strip()} ({span.place})"
        self._refuse(state, event, span, why)

    def lacked(self, state: State, frame: Frame, span: Span, parameter: str) -> None:
        why = f"it is given nothing as its {parameter}"
        if any(one is frame for one in state.stack):
            self.stopped(state, frame, f"skipped {_quoted(span)}: {why}", span)
        else:
            self._refused_ahead = (
                f"{_quoted(span)} is given nothing as its {parameter} ({span.place})"
            )

    def cut_short(self, state: State, frame: Frame) -> None:
        code, span = frame[CODE], frame[CODE].callers[frame[POSITION]]
        ends_verb = code.verb is not None and code.if_unmet[frame[POSITION]].position == ABORT
        if frame[POSITION] not in code.last_calls and not ends_verb:
            words = (
                "that is a cost, so the steps after it are skipped too. "
                f"To go on without it, write: if can ({span.text}): {span.text}"
            )
            self.stopped(state, frame, words, span)

    def _refuse(self, state: State, frame: Frame, span: Span, why: str) -> None:
        if not _is_running(state, frame):
            self._refused_ahead = why
        elif called := machine.caller_of(state, frame):
            caller, step = called
            self.stopped(state, caller, f"skipped {_quoted(step)}: {why}", step)
        else:
            self.stopped(state, frame, f"stopped: {why.removesuffix(f' ({span.place})')}", span)


def _is_running(state: State, frame: Frame) -> bool:
    return bool(state.stack) and frame is state.stack[-1]


def _quoted(step: Span) -> str:
    return f"`{step.text}`"


def _tries_ahead(frame: Frame, span: Span) -> bool:
    """Whether it is a `require can (...)`, whose own reason is what its phrase ran into."""
    for step in ir.statements_in(frame[CODE].body):
        if isinstance(step, ir.Require) and step.span is span:
            test = step.condition
            if isinstance(test, ir.Op) and test.name is Operator.OR:
                test = test.arguments[-1]
            return isinstance(test, ir.Can)
    return False
