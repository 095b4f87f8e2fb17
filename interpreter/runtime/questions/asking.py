"""What every question shares."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.ir import LABELS, POSITION
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ELSEWHERE
from interpreter.runtime.data import HIDDEN, Frame, Text, Thing, literal, stock
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow import probing, tracking, veiling
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.questions.listing import Listing, listing_for, watched_listing
from interpreter.runtime.state import labels, log, visibility
from interpreter.runtime.state.game_state import (
    NOTHING_TO_CHOOSE,
    Asker,
    Chain,
    Closing,
    Question,
    State,
)
from interpreter.runtime.state.labels import BY_NAME, PUBLIC, Label
from interpreter.runtime.vm import lookahead

PASS: Final = Closing.PASS
DONE: Final = Closing.DONE
_OPTION_STEPS: Final = 2
_FAILED: Final = stock("That comes to nothing.")


# An option, with a new frame that is about to carry it out.
Candidate = tuple[Any, Frame]


class WrittenAsker(Asker):
    """One whose chooser, prompt and quietness are written in the rules."""

    optional = True

    def __init__(self, compiled: Compiled, question: ir.Question) -> None:
        self.span, self.question = question.span, question
        self.chooser = compiled.evaluator(question.chooser)
        self.quiet = compiled.tester(question.quiet) if question.quiet else None
        self._chooser_slots = compiled.dependencies.slots(question.chooser)
        self._prompt_slots = compiled.dependencies.slots(question.prompt)

    @abstractmethod
    def ask(self, state: State, frame: Frame) -> int:
        """Put the question, if there is one to put. Gives what `take` does."""

    def prompt(self, state: State, frame: Frame) -> Text:
        assert state.question is not None
        prompt: Text = shown_to(state, self.question.prompt, frame, state.question.chooser)
        return prompt

    def put(
        self, state: State, frame: Frame, chooser: Thing, options: list[Any], listing: Listing
    ) -> int:
        can_pass = options[-1] is PASS
        if len(options) - (can_pass or options[-1] is DONE) > limits.LIST_ITEMS:
            raise Fault("too-large", f"a choice has more than {limits.LIST_ITEMS:,} options")
        quiet = can_pass and self.quiet is not None and bool(self.quiet(state, frame))
        if frame[LABELS]:
            tracking.tell(state, frame, self._chooser_slots)
            tracking.tell(state, frame, self._prompt_slots, visibility.mask_of(state, chooser))
        by_name = labels.is_by_name(listing.label)
        state.question = Question(self, chooser, tuple(options), quiet, by_name, listing.is_unsure)
        return ELSEWHERE

    def refuse(self, state: State, frame: Frame, has_tried: bool = False) -> None:
        if state.tracer is None or not state.is_traced:
            return
        if has_tried:
            state.tracer.exhausted(state, frame, self.span)
        else:
            state.tracer.refused(state, frame, self.span, NOTHING_TO_CHOOSE)


class OptionAsker(WrittenAsker):
    """One that takes a single answer, and offers those of its candidates that might be legal."""

    declined: int

    @abstractmethod
    def candidates(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Candidate]: ...

    def joining(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Any]:
        """Options that are written elsewhere, and might be legal."""
        return []

    def might_be_joined(self, flow: Flow, frame: Frame, chooser: Thing) -> bool:
        """Whether a hidden thing of the chooser's might add an option."""
        return False

    def ask(self, state: State, frame: Frame) -> int:
        chooser, options, found = self.chooser(state, frame), [], []
        state.compelled, listing = False, listing_for(state, chooser)
        if state.columns[SEAT_BIT][chooser]:
            # First, since the labels that it works out for everyone serve the chooser too.
            if state.keeps_log and self.optional and state.tracks:
                self.keep_private(state, frame, chooser)
            for option, trial in (found := self.candidates(listing, frame, chooser)):
                if listing.might_be_legal(trial):
                    options.append(option)
            options += self.joining(listing, frame, chooser)
        if not options:
            if not self.optional:
                self.refuse(state, frame, bool(found))
            return self.declined
        if self.optional and not state.compelled:
            options.append(PASS)
        return self.put(state, frame, chooser, options, listing)

    def keep_private(self, state: State, frame: Frame, chooser: Thing) -> None:
        """Mark a private moment, unless everyone can tell whether this offer will stop play."""
        if chooser is state.active:  # the table expects them to be asked
            return
        flow, quiet, is_theirs = Flow(state), self.question.quiet, False
        if quiet is not None:
            seat = visibility.mask_of(state, chooser)
            parts = [frozenset({part}) for part in flow.label(quiet, frame)]
            is_theirs = any(
                flow.is_unknown(one) and labels.knowers(state, one) & seat for one in parts
            )
            if not is_theirs and flow.value(quiet, frame):
                return
        if chooser in log.latest_private_moments(state):
            return
        found: list[Candidate] = []
        read = flow.of_probe(
            lambda: found.extend(
                self.candidates(Listing(state, flow.observers, flow), frame, chooser)
            )
        )
        is_secret = is_theirs or flow.is_unknown(read)
        for _, trial in () if is_secret else found:
            is_legal, read = _tried(flow, trial)
            if is_legal and not flow.is_unknown(read):
                return
            is_secret |= flow.is_unknown(read)
        if is_secret or self.might_be_joined(flow, frame, chooser):
            log.mark_private_moment(state, chooser, "offer")

    def try_ahead(self, state: State, frame: Frame, waiting: Chain) -> bool:
        """Of a compulsory choice: whether some answer is legal."""
        if state.tracer is not None and state.is_traced:
            state.tracer.asking_ahead(state, self, frame, waiting)
        if state.watch and probing.is_in_doubt(state, frame, self.question.chooser, *self.lists()):
            return True
        chooser, found = self.chooser(state, frame), []
        if state.columns[SEAT_BIT][chooser]:
            for _, trial in (found := self.candidates(watched_listing(state), frame, chooser)):
                if lookahead.is_legal(state, trial, trial[POSITION], waiting):
                    return True
        if not found:
            self.refuse(state, frame)
        return False

    @abstractmethod
    def lists(self) -> list[ir.Expr]:
        """Those that its options are drawn from."""

    def is_true_option(self, state: State, frame: Frame, question: Question, option: Any) -> bool:
        """One that was only in doubt fails in the open, and its chooser is told so."""
        if not question.is_unsure:
            return True
        found = self.candidates(Listing(state), frame, question.chooser)
        trial = next((own for one, own in found if one == option), None)
        if trial is None or (state.keeps_log and not probing.is_truly_legal(state, trial)):
            tell_of_failure(state, question.chooser)
        return trial is not None


def tell_of_failure(state: State, chooser: Thing) -> None:
    if state.keeps_log:
        said = log.Said(_FAILED, visibility.mask_of(state, chooser), (), state.turn_number)
        state.log = said, state.log


def _tried(flow: Flow, trial: Frame) -> tuple[bool, Label]:
    verdicts: list[bool] = []
    read = flow.of_probe(
        lambda: verdicts.append(lookahead.is_legal(flow.state, trial, trial[POSITION]))
    )
    return verdicts[0], read


def note_pick(state: State, value: Any, alternatives: tuple[Any, ...]) -> Label:
    """The label of an answer to the waiting question."""
    assert state.question is not None
    how = BY_NAME if state.question.by_name else PUBLIC
    if not state.tracks or len(alternatives) < 2:
        return how
    chooser = visibility.mask_of(state, state.question.chooser)
    return how | labels.new_pick(state, value, alternatives, chooser)


def shown_to(state: State, expr: ir.Expr, frame: Frame, chooser: Thing) -> Any:
    return veiling.shown(state, expr, frame, visibility.mask_of(state, chooser))


def distinct(state: State, items: tuple[Any, ...], chooser: Thing) -> Iterable[Any]:
    """Those worth offering, charged for the trying."""
    if len(items) < 2:
        return items
    state.spend(_OPTION_STEPS * len(items))
    return visibility.distinct(state, items, chooser)


def as_seen(state: State, item: Any, chooser: Thing) -> Any:
    """A hidden thing is a blank to a label, or just its name if it is offered by name."""
    observers = visibility.mask_of(state, chooser)
    if type(item) is not Thing or visibility.is_seen(state, item, observers):
        return item
    is_named = state.question is not None and state.question.by_name
    return literal(state.columns[MODEL][item].name) if is_named else HIDDEN
