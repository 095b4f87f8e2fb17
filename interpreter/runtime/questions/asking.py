"""What every question shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from interpreter import limits
from interpreter.program import ir
from interpreter.runtime.secrets import visibility
from interpreter.runtime.state.data import HIDDEN, Frame, Text, Thing, stock
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm.code import ELSEWHERE
from interpreter.runtime.vm.faults import Fault
from interpreter.runtime.vm.tracer import NOTHING_TO_CHOOSE
from interpreter.syntax.source import Span

if TYPE_CHECKING:
    from interpreter.runtime.codegen.expressions import Compiler


class Closing(Enum):
    """The options that pick nothing."""

    PASS = "Pass"
    DONE = "Done"


PASS: Final = Closing.PASS
DONE: Final = Closing.DONE


class Topic(NamedTuple):
    """What an option is, apart from its label: a branch's wording, and the item it is about."""

    wording: str
    item: Any = None


class Asker(ABC):
    """A place in the rules that asks. Asking changes nothing, so it can be done again."""

    span: Span

    @abstractmethod
    def take(self, state: State, frame: Frame, option: Any) -> int:
        """Act on the answer, and give the position to go on from, or ELSEWHERE."""

    @abstractmethod
    def prompt(self, state: State, frame: Frame) -> Text: ...

    @abstractmethod
    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        """The wording of any option but Pass and Done."""

    @abstractmethod
    def topic(self, option: Any) -> Topic: ...

    def closing_label(self, state: State, frame: Frame, option: Closing) -> Text:
        return stock(option.value)


class WrittenAsker(Asker):
    """One whose chooser, prompt and quietness are written in the rules."""

    optional = True

    def __init__(self, compiler: Compiler, question: ir.Question) -> None:
        self.span = question.span
        self.chooser, self._prompt = compiler(question.chooser), compiler(question.prompt)
        self.quiet = compiler.test(question.quiet) if question.quiet else None

    def prompt(self, state: State, frame: Frame) -> Text:
        prompt: Text = self._prompt(state, frame)
        return prompt

    def put(self, state: State, frame: Frame, chooser: Thing, options: list[Any]) -> int:
        """Gives what `take` does."""
        if len(options) > limits.LIST_ITEMS + 1:  # Pass or Done may be among them
            raise too_many_options()
        if state.picker is not None:
            return self.take(state, frame, state.picker.answer(state, self, options))
        quiet = self.quiet is not None and options[-1] is PASS and bool(self.quiet(state, frame))
        state.question = self, chooser, tuple(options), quiet
        return ELSEWHERE

    def refuse(self, state: State, frame: Frame, has_tried: bool = False) -> None:
        if state.tracer is None or not state.is_scrutinised:
            return
        if has_tried:
            state.tracer.exhausted(state, frame, self.span)
        else:
            state.tracer.refused(state, frame, self.span, NOTHING_TO_CHOOSE)


def too_many_options() -> Fault:
    return Fault("too-large", f"a choice has more than {limits.LIST_ITEMS:,} options")


def as_seen(state: State, item: Any, chooser: Thing) -> Any:
    """A label must not be worked out from a thing that its reader cannot see."""
    is_hidden = type(item) is Thing and not visibility.is_seen(
        state, item, visibility.eyes_of(state, chooser)
    )
    return HIDDEN if is_hidden else item
