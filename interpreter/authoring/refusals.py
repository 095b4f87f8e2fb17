"""Why an event came to nothing, for the tracers that tell an author."""

from __future__ import annotations

from abc import ABC, abstractmethod

from interpreter.program.ir import CODE
from interpreter.runtime.data import Frame, Text
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.text.wording import plain
from interpreter.syntax.source import Span


class RefusalTracer(Tracer, ABC):
    """What is refused only in trying ahead is not told, unless it leaves a choice empty."""

    _refused_ahead: tuple[Text | None, Span] | None = None

    @abstractmethod
    def stopped(self, state: State, why: str, span: Span) -> None: ...

    @abstractmethod
    def forbidden(self, state: State, event: Frame, forbid: Frame) -> None: ...

    def refused(self, state: State, frame: Frame, span: Span, reason: Text | None) -> None:
        if state.stack and frame is state.stack[-1]:
            self.stopped(state, _why(state, reason, span), span)
        else:
            self._refused_ahead = reason, span

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        if state.stack and event is state.stack[-1]:
            self.forbidden(state, event, forbid)
        else:
            self._refused_ahead = None, forbid[CODE].span

    def exhausted(self, state: State, frame: Frame, span: Span) -> None:
        if self._refused_ahead is None or frame is not state.stack[-1]:
            super().exhausted(state, frame, span)
            return
        reason, span = self._refused_ahead
        self.stopped(state, f"no option would work. The last: {_why(state, reason, span)}", span)


def _why(state: State, reason: Text | None, span: Span) -> str:
    return plain(state, reason) if reason else span.line_text.strip()
