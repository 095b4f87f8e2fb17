"""Menus of branches, and optional abilities."""

from __future__ import annotations

from typing import Any, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import POSITION, THIS, YOU
from interpreter.runtime.compiled.code import AbilityCode
from interpreter.runtime.compiled.layout import SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ACCEPTED, DURING, ELSEWHERE, END
from interpreter.runtime.data import NOTHING, Frame, Function, Text, Thing, stock
from interpreter.runtime.questions import lookahead
from interpreter.runtime.questions.asking import PASS, OptionAsker, WrittenAsker, as_seen, distinct
from interpreter.runtime.state.game_state import Closing, State, Topic
from interpreter.runtime.vm import hooks


class _Branch(NamedTuple):
    number: int
    wording: str
    label: Function
    slot: int
    items: Function | None
    condition: Function | None
    body: int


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
                branch.label.template.source if isinstance(branch.label, ir.Text) else "",
                compiled.evaluator(branch.label),
                branch.slot or 0,
                compiled.optional(branch.items),
                compiled.tester(branch.condition) if branch.condition else None,
                body,
            )
            for number, (branch, body) in enumerate(zip(menu.branches, bodies, strict=True))
        ]
        self.joins = menu.joins is not None
        self.declined, self.after_ability = declined, back
        self.pass_label = compiled.optional(menu.pass_label)

    def candidates(self, state: State, frame: Frame, chooser: Thing) -> list[tuple[Any, Frame]]:
        found: list[tuple[Any, Frame]] = []
        for number, _, _, slot, items, condition, body in self.branches:
            if items is None:
                if condition is None or condition(state, frame):
                    found.append(((number, None), trial := frame.copy()))
                    trial[POSITION] = body
                continue
            for item in distinct(state, items(state, frame), chooser):
                trial = frame.copy()
                trial[POSITION], trial[slot] = body, item
                if condition is None or condition(state, trial):
                    found.append(((number, item), trial))
        return found

    def joining(self, state: State, frame: Frame, chooser: Thing) -> list[Any]:
        """The chooser's abilities that can be used `during` this verb."""
        found = []
        for entry in (
            hooks.candidates(state, frame, DURING) if self.joins and not state.muted else ()
        ):
            code, source, _, captured = entry
            user = captured[YOU] if captured else code.you(state, source)
            if user is chooser or not user:
                own = code.applying(state, entry, frame, chooser)
                if own is not None and lookahead.can_be_used(state, own):
                    found.append(entry)
        return found

    def take(self, state: State, frame: Frame, option: Any) -> int:
        if option is PASS:
            return self.declined
        if type(option[0]) is int:
            branch = self.branches[option[0]]
            if branch.items is not None:
                frame[branch.slot] = option[1]
            return branch.body
        own = option[0].applying(state, option, frame, self.chooser(state, frame))
        if own is None:  # only in a resampled game, where the secrets have changed
            return self.declined
        own[POSITION] = ACCEPTED
        hooks.start(state, frame, self.after_ability, option, own)
        return ELSEWHERE

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        if type(option[0]) is not int:
            code: AbilityCode = option[0]
            return code.use_label(option[1])
        branch, own = self.branches[option[0]], frame.copy()
        if branch.items is not None:
            own[branch.slot] = as_seen(state, option[1], chooser)
        label: Text = branch.label(state, own)
        return label

    def closing_label(self, state: State, frame: Frame, option: Closing) -> Text:
        label: Text = self.pass_label(state, frame) if self.pass_label else stock(option.value)
        return label

    def topic(self, option: Any) -> Topic:
        if type(option[0]) is int:
            return Topic(self.branches[option[0]].wording, option[1])
        return Topic(option[0].name, option[1] or None)


class UseAsker(WrittenAsker):
    """`may use`: its one option is the thing whose ability it is."""

    def __init__(self, compiled: Compiled, question: ir.Question, code: AbilityCode) -> None:
        super().__init__(compiled, question)
        self.code = code

    def ask(self, state: State, frame: Frame) -> int:
        chooser, state.compelled = self.chooser(state, frame), False
        if not (state.columns[SEAT_BIT][chooser] and lookahead.can_be_used(state, frame)):
            return END
        if state.compelled:
            return ACCEPTED
        return self.put(state, frame, chooser, [frame[THIS], PASS])

    def take(self, state: State, frame: Frame, option: Any) -> int:
        return END if option is PASS else ACCEPTED

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        return self.code.use_label(option)

    def topic(self, option: Any) -> Topic:
        return Topic(self.code.name, None if option is NOTHING else option)
