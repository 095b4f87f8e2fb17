"""Menus of branches, and optional abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import POSITION, THIS, YOU
from interpreter.runtime.questions.asking import PASS, Closing, Topic, WrittenAsker, as_seen
from interpreter.runtime.state.data import NOTHING, Evaluate, Frame, Text, Thing, stock
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import SEAT_BIT
from interpreter.runtime.vm import hooks
from interpreter.runtime.vm.code import ELSEWHERE
from interpreter.runtime.vm.stages import ACCEPTED, DURING, END

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode
    from interpreter.runtime.codegen.expressions import Compiler


class _Branch(NamedTuple):
    wording: str
    label: Evaluate
    slot: int
    items: Evaluate | None
    body: int


class MenuAsker(WrittenAsker):
    """An option is a branch's number and item, or the entry of an ability that joins an offer."""

    def __init__(
        self, compiler: Compiler, menu: ir.Menu, bodies: list[int], declined: int, back: int
    ) -> None:
        super().__init__(compiler, menu.question)
        self.written, self.optional = menu, menu.optional
        self.branches = [
            _Branch(
                branch.label.template.source if isinstance(branch.label, ir.Text) else "",
                compiler(branch.label),
                branch.slot or 0,
                compiler.optional(branch.items),
                body,
            )
            for branch, body in zip(menu.branches, bodies, strict=True)
        ]
        self.joins = menu.joins is not None
        self.declined, self.after_ability = declined, back
        self.pass_label = compiler.optional(menu.pass_label)

    def join(self, state: State, frame: Frame, chooser: Thing, options: list[Any]) -> None:
        """Add the chooser's abilities that can be used `during` this verb."""
        for entry in () if state.muted else hooks.candidates(state, frame, DURING):
            code, source, _, start = entry
            user = start[YOU] if start else code.you(state, source)
            if user is chooser or not user:
                compelled, own = state.compelled, code.applying(state, entry, frame, chooser)
                if own is not None and code.can_be_used(state, own):
                    options.append(entry)
                else:
                    state.compelled = compelled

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

    def __init__(self, compiler: Compiler, question: ir.Question, code: AbilityCode) -> None:
        super().__init__(compiler, question)
        self.code = code

    def ask(self, state: State, frame: Frame) -> int:
        chooser, state.compelled = self.chooser(state, frame), False
        if not (state.columns[SEAT_BIT][chooser] and self.code.can_be_used(state, frame)):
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
