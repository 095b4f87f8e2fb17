"""What every question shares."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import POSITION
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ELSEWHERE
from interpreter.runtime.data import HIDDEN, Frame, Text, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.questions import lookahead
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import (
    NOTHING_TO_CHOOSE,
    Asker,
    Chain,
    Closing,
    Question,
    State,
)

PASS: Final = Closing.PASS
DONE: Final = Closing.DONE
_OPTION_STEPS: Final = 2


class WrittenAsker(Asker):
    """One whose chooser, prompt and quietness are written in the rules."""

    optional = True

    def __init__(self, compiled: Compiled, question: ir.Question) -> None:
        self.span = question.span
        self.chooser = compiled.evaluator(question.chooser)
        self._prompt = compiled.evaluator(question.prompt)
        self.quiet = compiled.tester(question.quiet) if question.quiet else None

    @abstractmethod
    def ask(self, state: State, frame: Frame) -> int:
        """Put the question, if there is one to put. Gives what `take` does."""

    def prompt(self, state: State, frame: Frame) -> Text:
        prompt: Text = self._prompt(state, frame)
        return prompt

    def put(self, state: State, frame: Frame, chooser: Thing, options: list[Any]) -> int:
        can_pass = options[-1] is PASS
        if len(options) - (can_pass or options[-1] is DONE) > limits.LIST_ITEMS:
            raise Fault("too-large", f"a choice has more than {limits.LIST_ITEMS:,} options")
        quiet = can_pass and self.quiet is not None and bool(self.quiet(state, frame))
        state.question = Question(self, chooser, tuple(options), quiet)
        return ELSEWHERE

    def refuse(self, state: State, frame: Frame, has_tried: bool = False) -> None:
        if state.tracer is None or not state.is_traced:
            return
        if has_tried:
            state.tracer.exhausted(state, frame, self.span)
        else:
            state.tracer.refused(state, frame, self.span, NOTHING_TO_CHOOSE)


class OptionAsker(WrittenAsker):
    """One that takes a single answer, and offers those of its candidates that are legal."""

    declined: int

    @abstractmethod
    def candidates(self, state: State, frame: Frame, chooser: Thing) -> Iterable[tuple[Any, Frame]]:
        """Each option, with a new frame that is about to carry it out."""

    def joining(self, state: State, frame: Frame, chooser: Thing) -> list[Any]:
        """Legal options that are written elsewhere."""
        return []

    def ask(self, state: State, frame: Frame) -> int:
        chooser, options, has_tried = self.chooser(state, frame), [], False
        state.compelled = False
        if state.columns[SEAT_BIT][chooser]:
            for option, trial in self.candidates(state, frame, chooser):
                has_tried = True
                if lookahead.is_legal(state, trial, trial[POSITION]):
                    options.append(option)
            options += self.joining(state, frame, chooser)
        if not options:
            if not self.optional:
                self.refuse(state, frame, has_tried)
            return self.declined
        if self.optional and not state.compelled:
            options.append(PASS)
        return self.put(state, frame, chooser, options)

    def try_ahead(self, state: State, frame: Frame, waiting: Chain) -> bool:
        """Of a compulsory choice: whether some answer is legal."""
        if state.tracer is not None and state.is_traced:
            state.tracer.asking_ahead(state, self, frame, waiting)
        chooser, has_tried = self.chooser(state, frame), False
        if state.columns[SEAT_BIT][chooser]:
            for _, trial in self.candidates(state, frame, chooser):
                has_tried = True
                if lookahead.is_legal(state, trial, trial[POSITION], waiting):
                    return True
        if not has_tried:
            self.refuse(state, frame)
        return False


def distinct(state: State, items: tuple[Any, ...], chooser: Thing) -> Iterable[Any]:
    """Those worth offering, charged for the trying."""
    if len(items) < 2:
        return items
    state.spend(_OPTION_STEPS * len(items))
    return visibility.distinct(state, items, chooser)


def as_seen(state: State, item: Any, chooser: Thing) -> Any:
    """A label must not be worked out from a thing that its reader cannot see."""
    is_hidden = type(item) is Thing and not visibility.is_seen(
        state, item, visibility.mask_of(state, chooser)
    )
    return HIDDEN if is_hidden else item
