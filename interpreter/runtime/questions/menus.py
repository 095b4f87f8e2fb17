"""Menus of branches, and optional abilities."""

from __future__ import annotations

from typing import Any, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import CODE, POSITION, THIS, YOU
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ACCEPTED, DURING, ELSEWHERE, END
from interpreter.runtime.data import NOTHING, Frame, Function, Text, Thing, stock, swapped
from interpreter.runtime.flow import hidden_hooks, probing, tracking
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.questions.asking import (
    PASS,
    Candidate,
    OptionAsker,
    WrittenAsker,
    as_seen,
    distinct,
    note_pick,
    shown_to,
    tell_of_failure,
)
from interpreter.runtime.questions.listing import Listing, listing_for
from interpreter.runtime.state import ability_index, labels
from interpreter.runtime.state.game_state import Closing, Question, State, Topic
from interpreter.runtime.state.labels import BY_NAME, PUBLIC
from interpreter.runtime.vm import hooks


class _Branch(NamedTuple):
    number: int
    written: ir.Branch
    slot: int
    items: Function | None
    condition: Function | None
    body: int

    @property
    def wording(self) -> str:
        return self.written.label.template.source if isinstance(self.written.label, ir.Text) else ""


class MenuAsker(OptionAsker):
    """An option is a branch's number and item, or the entry of an ability that joins an offer."""

    def __init__(
        self, compiled: Compiled, menu: ir.Menu, bodies: list[int], declined: int, back: int
    ) -> None:
        super().__init__(compiled, menu.question)
        self.written, self.optional = menu, menu.optional
        self.branches = [
            _Branch(
                number,
                branch,
                branch.slot or 0,
                compiled.optional(branch.items),
                compiled.tester(branch.condition) if branch.condition else None,
                body,
            )
            for number, (branch, body) in enumerate(zip(menu.branches, bodies, strict=True))
        ]
        self.joins = menu.joins is not None and compiled.has_hooks(menu.joins, DURING)
        self.declined, self.after_ability = declined, back
        self.changed_slots: tuple[int, ...] = ()  # those that depend on the branch chosen

    def lists(self) -> list[ir.Expr]:
        return [branch.items for branch in self.written.branches if branch.items]

    def candidates(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Candidate]:
        found: list[Candidate] = []
        for number, written, slot, items, condition, body in self.branches:
            test = written.condition
            if items is None or written.items is None:
                if not (test and condition) or listing.holds(test, condition, frame):
                    found.append(((number, None), trial := frame.copy()))
                    trial[POSITION] = body
                continue
            for item in distinct(
                listing.state, listing.items(written.items, items, frame), chooser
            ):
                trial = frame.copy()
                trial[POSITION], trial[slot] = body, item
                listing.mark(trial, slot)
                if not (test and condition) or listing.holds(test, condition, trial):
                    found.append(((number, item), trial))
        return found

    def joining(self, listing: Listing, frame: Frame, chooser: Thing) -> list[Any]:
        """The chooser's abilities that can be used `during` this verb."""
        state, found = listing.state, []
        for entry in (
            hooks.candidates(state, frame, DURING) if self.joins and not state.muted else ()
        ):
            code, source, _, captured = entry
            user = captured[YOU] if captured else code.you(state, source)
            if user is not chooser and user:
                continue
            own = code.applying(state, entry, frame, chooser)
            if code.test is not None and listing.may_doubt(code.test, captured or code.blank):
                label, maybe = listing.flow.of_applying(entry, probing.given_by(frame), chooser)
                if listing.flow.is_unknown(label):
                    own, listing.is_unsure = maybe, True
            if own is not None and _might_be_used(listing, own):
                found.append(entry)
        return found

    def might_be_joined(self, flow: Flow, frame: Frame, chooser: Thing) -> bool:
        hidden = hidden_hooks.might_ask(flow, frame, DURING) if self.joins else ()
        return any(own[YOU] is chooser for _, own in hidden)

    def take(self, state: State, frame: Frame, option: Any) -> int:
        question = state.question
        assert question is not None
        if option is not PASS and type(option[0]) is not int:
            return self._use(state, frame, option)
        if option is not PASS and not self.is_true_option(state, frame, question, option):
            return self.after_ability if self.optional else self.declined
        if state.tracks:
            self._label(state, frame, question, option)
        if option is PASS:
            return self.declined
        branch: _Branch = self.branches[option[0]]
        if branch.items is not None:
            frame[branch.slot] = option[1]
        return branch.body

    def _label(self, state: State, frame: Frame, question: Question, option: Any) -> None:
        own = [one for one in question.options if one is not PASS and type(one[0]) is int]
        numbers = {one[0] for one in own} | ({-1} if question.options[-1] is PASS else set())
        chosen = note_pick(state, None, (None,) * len(numbers)) - BY_NAME
        tracking.taint(frame, self.changed_slots, chosen)
        labels.set_label(frame, tracking.BRANCH, PUBLIC if option is PASS else chosen)
        if option is not PASS and (branch := self.branches[option[0]]).items is not None:
            items = tuple([one[1] for one in own if one[0] == option[0]])
            labels.set_label(frame, branch.slot, note_pick(state, option[1], items))

    def _use(self, state: State, frame: Frame, entry: Entry) -> int:
        chooser = self.chooser(state, frame)
        own = entry.code.applying(state, entry, frame, chooser)
        if own is None:  # it was in doubt, or this is a guess in which the secrets lie otherwise
            tell_of_failure(state, chooser)
            return self.declined
        own[POSITION] = ACCEPTED
        hooks.start(state, frame, self.after_ability, entry, own)
        return ELSEWHERE

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        if type(option[0]) is not int:
            code: AbilityCode = option[0]
            return code.use_label(option[1])
        branch, own = self.branches[option[0]], frame.copy()
        if branch.items is not None:
            own[branch.slot] = seen = as_seen(state, option[1], chooser)
            if type(seen) is not type(option[1]):  # a hidden thing, offered by name
                own[branch.slot] = option[1]
                labels.set_label(own, branch.slot, BY_NAME)
                label = shown_to(state, branch.written.label, own, chooser)
                return Text(
                    label.template, swapped(label.arguments, {option[1]: seen}), label.nouns
                )
        text: Text = shown_to(state, branch.written.label, own, chooser)
        return text

    def closing_label(self, state: State, frame: Frame, option: Closing) -> Text:
        if self.written.pass_label is None:
            return stock(option.value)
        label: Text = shown_to(state, self.written.pass_label, frame, self.chooser(state, frame))
        return label

    def topic(self, option: Any) -> Topic:
        if type(option[0]) is int:
            return Topic(self.branches[option[0]].wording, option[1])
        return Topic(option[0].name, option[1] or None)


def _might_be_used(listing: Listing, frame: Frame) -> bool:
    if frame[CODE].use is not None and ability_index.is_spent(listing.state, frame):
        return False
    trial = frame.copy()
    trial[POSITION] = ACCEPTED
    return listing.might_be_legal(trial)


class UseAsker(WrittenAsker):
    """`may use`: its one option is the thing whose ability it is."""

    def __init__(self, compiled: Compiled, question: ir.Question, code: AbilityCode) -> None:
        super().__init__(compiled, question)
        self.code = code

    def ask(self, state: State, frame: Frame) -> int:
        chooser, state.compelled = self.chooser(state, frame), False
        listing = listing_for(state, chooser)
        if not (state.columns[SEAT_BIT][chooser] and _might_be_used(listing, frame)):
            return END
        if state.compelled:
            return ACCEPTED
        return self.put(state, frame, chooser, [frame[THIS], PASS], listing)

    def take(self, state: State, frame: Frame, option: Any) -> int:
        return END if option is PASS else ACCEPTED

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        return self.code.use_label(option)

    def topic(self, option: Any) -> Topic:
        return Topic(self.code.name, None if option is NOTHING else option)
