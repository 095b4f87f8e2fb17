"""Menus of branches, and optional abilities."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from interpreter.check import ir
from interpreter.check.ir import CODE, POSITION, THIS, YOU
from interpreter.runtime import abilities, hooks, live, lookahead, sight
from interpreter.runtime.asking import PASS, Closing, Topic, WrittenAsker, as_seen
from interpreter.runtime.code import SWITCH, Outcome, Verdict
from interpreter.runtime.data import NOTHING, Evaluate, Frame, Text, Thing, stock
from interpreter.runtime.layout import SEAT_BIT
from interpreter.runtime.stages import DURING
from interpreter.runtime.state import State

if TYPE_CHECKING:
    from interpreter.runtime.expressions import Compiler
    from interpreter.runtime.statements import Assembler


class _Branch(NamedTuple):
    wording: str
    label: Evaluate
    slot: int
    items: Evaluate | None
    test: Evaluate | None
    body: int


def assemble(assembler: Assembler, menu: ir.Menu, then: int) -> int:
    asker = MenuAsker(assembler, menu, then)
    return assembler.code.add(menu.span, asker.ask, asker.try_ahead)


class MenuAsker(WrittenAsker):
    """An option is a branch's number and item, or the entry of an ability that joins an offer."""

    def __init__(self, assembler: Assembler, menu: ir.Menu, then: int) -> None:
        compiler = assembler.compiler
        super().__init__(compiler, menu.question)
        self.written, self.optional = menu, menu.optional
        self.branches = [
            _Branch(
                branch.label.template.source if isinstance(branch.label, ir.Text) else "",
                compiler(branch.label),
                branch.slot or 0,
                compiler.optional(branch.items),
                compiler.test(branch.condition) if branch.condition else None,
                assembler.block(branch.body, then),
            )
            for branch in menu.branches
        ]
        self.joins = menu.joins is not None
        self.after_ability = assembler.resumption(menu.span, then)
        self.pass_label = compiler.optional(menu.pass_label)
        self.declined = assembler.block(menu.declined, then) if menu.optional else assembler.failed

    def _trials(self, state: State, frame: Frame, chooser: Thing) -> Iterator[tuple[Any, Frame]]:
        """Each option whose condition holds, with a frame in which to try it."""
        for number, (_, _, slot, items, test, body) in enumerate(self.branches):
            if items is None:
                if test is None or test(state, frame):
                    trial = frame.copy()
                    trial[POSITION] = body
                    yield (number, None), trial
                continue
            for item in sight.distinct(state, items(state, frame), chooser):
                frame[slot] = item
                if test is None or test(state, frame):
                    trial = frame.copy()
                    trial[POSITION] = body
                    yield (number, item), trial

    def ask(self, state: State, frame: Frame) -> int:
        chooser = self.chooser(state, frame)
        if not state.columns[SEAT_BIT][chooser]:
            return self.declined
        options, compelled, trial = [], False, None
        if self.branches:
            for option, trial in self._trials(state, frame, chooser):
                state.compelled = False
                if lookahead.is_legal(state, trial, trial[POSITION]):
                    options.append(option)
                    compelled |= state.compelled
        if self.joins and not state.muted:
            for entry in hooks.candidates(state, frame, DURING):
                code, source, _, start = entry
                user = start[YOU] if code.ability.lasting else code.you(state, source)
                if user is chooser or not user:
                    state.compelled = False
                    own = self._joined(state, frame, entry, chooser)
                    if own is not None and code.can_be_used(state, own):
                        options.append(entry)
                        compelled |= state.compelled
        if not options:
            if not self.optional:
                self.refuse(state, frame, has_tried=trial is not None)
            return self.declined
        if self.optional and not compelled:
            options.append(PASS)
        return self.pause(state, frame, chooser, tuple(options))

    @staticmethod
    def _joined(state: State, frame: Frame, entry: Any, chooser: Thing) -> Frame | None:
        return live.applying(state, entry, frame[frame[CODE].event], chooser)

    def try_ahead(self, state: State, frame: Frame) -> Outcome:
        if self.optional:
            return self.declined
        chooser = self.chooser(state, frame)
        if not state.columns[SEAT_BIT][chooser]:
            return Verdict.ILLEGAL
        return (trial for _, trial in self._trials(state, frame, chooser))

    def take(self, state: State, frame: Frame, option: Any) -> int:
        if option is PASS:
            return self.declined
        if type(option[0]) is int:
            branch = self.branches[option[0]]
            if branch.items is not None:
                frame[branch.slot] = option[1]
            return branch.body
        own = self._joined(state, frame, option, self.chooser(state, frame))
        if own is None:  # only in a resampled game, where the secrets have changed
            return self.declined
        own[POSITION] = abilities.ACCEPTED
        hooks.start(state, frame, self.after_ability, option, own)
        return SWITCH

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        if type(option[0]) is not int:
            code: abilities.AbilityCode = option[0]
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

    def __init__(
        self, compiler: Compiler, question: ir.Question, code: abilities.AbilityCode
    ) -> None:
        super().__init__(compiler, question)
        self.code = code

    def ask(self, state: State, frame: Frame) -> int:
        chooser, state.compelled = self.chooser(state, frame), False
        if not (state.columns[SEAT_BIT][chooser] and self.code.can_be_used(state, frame)):
            return abilities.END
        if state.compelled:
            return abilities.ACCEPTED
        return self.pause(state, frame, chooser, (frame[THIS], PASS))

    def take(self, state: State, frame: Frame, option: Any) -> int:
        return abilities.END if option is PASS else abilities.ACCEPTED

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        return self.code.use_label(option)

    def topic(self, option: Any) -> Topic:
        return Topic(self.code.name, None if option is NOTHING else option)
