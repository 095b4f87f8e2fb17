"""`ordered by`: a player picks which of several `after` hooks goes next."""

from __future__ import annotations

from typing import Any

from interpreter.program import ir
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import ELSEWHERE, QUEUE, RUN_AFTER
from interpreter.runtime.data import GAME, Frame, Text, Thing, stock
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Asker, Question, State, Topic
from interpreter.runtime.vm import events, hooks, lookahead


class OrderAsker(Asker):
    def __init__(self, compiled: Compiled, chooser: ir.Expr) -> None:
        self.span, self.chooser = chooser.span, compiled.evaluator(chooser)

    def run(self, state: State, frame: Frame) -> bool | None:
        """In place of `events.run_after`."""
        while found := hooks.next_hook(state, frame):
            chooser = self.chooser(state, frame)
            if frame[QUEUE] and state.columns[SEAT_BIT][chooser]:
                rivals = self._rivals(state, frame, found[0], chooser)
                if len(rivals) > 1:
                    frame[QUEUE] = (found[0], *frame[QUEUE])
                    state.question = Question(self, chooser, rivals, False)
                    return True
            if hooks.run(state, frame, RUN_AFTER, *found):
                return True
        return events.finish(state, frame)

    @staticmethod
    def _rivals(state: State, event: Frame, first: Entry, chooser: Thing) -> tuple[Entry, ...]:
        """One hook for each name among the cards, in the chooser's sight, that would act now."""
        observers, by_model = visibility.mask_of(state, chooser), dict[object, Entry]()
        for entry in (first, *event[QUEUE]):
            code, source = entry[:2]
            if code.ability.priority != first[0].ability.priority:
                break
            is_card = source > GAME and visibility.is_seen(state, source, observers)
            frame = hooks.ready(state, event, entry) if is_card else None
            if frame is not None and lookahead.can_be_used(state, frame):
                by_model.setdefault(state.columns[MODEL][source], entry)
            elif entry is first:
                break
        return tuple(by_model.values())

    def take(self, state: State, frame: Frame, option: Any) -> int:
        frame[QUEUE] = tuple(entry for entry in frame[QUEUE] if entry != option)
        own = hooks.ready(state, frame, option)
        if own is None:  # only in a resampled game, where the secrets have changed
            return RUN_AFTER
        hooks.start(state, frame, RUN_AFTER, option, own)
        return ELSEWHERE

    def prompt(self, state: State, frame: Frame) -> Text:
        return stock("Which takes effect first?")

    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        return stock("{it}", option[1])

    def topic(self, option: Any) -> Topic:
        return Topic("", option[1])
