"""A card that everyone saw chosen keeps its name in that ability's lines, once it is hidden."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from interpreter.program import ir
from interpreter.runtime.compiled.layout import EVERYONE
from interpreter.runtime.data import Frame, Text, Thing
from interpreter.runtime.state import labels, log, visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import PUBLIC, Label, Secret


class Sightings:
    """The choices whose answer a line names as it stands, and those names."""

    def __init__(self, bodies: Iterable[ir.Block]) -> None:
        self._choices: set[ir.Choose] = set()
        self._names: dict[ir.Say, list[tuple[int, int]]] = {}
        for body in bodies:
            steps = list(ir.statements_in(body))
            if any(type(step) is ir.Choose for step in steps):
                self._note(steps)

    def _note(self, steps: list[ir.Statement]) -> None:
        writes = Counter(getattr(step, "slot", None) for step in steps)
        chosen = {
            one.slot: one for one in steps if type(one) is ir.Choose and writes[one.slot] == 1
        }
        for step in steps:
            if type(step) is ir.Say and type(step.message) is ir.Text:
                for at, part in enumerate(step.message.arguments):
                    if type(part) is ir.Local and part.slot in chosen:
                        self._choices.add(chosen[part.slot])
                        self._names.setdefault(step, []).append((at, part.slot))

    def label(self, state: State, choose: ir.Choose, answer: Any) -> Label:
        """What to add to the label of an answer."""
        is_named = choose in self._choices and type(answer) is Thing
        if is_named and visibility.is_seen(
            state, answer, visibility.mask_of_all(state, state.players)
        ):
            return frozenset({Secret(answer, EVERYONE)})
        return PUBLIC

    def named(self, state: State, frame: Frame, say: ir.Say, text: Text) -> Text:
        """The line, with a plain name for each thing that was seen and is now hidden."""
        parts = list(text.arguments)
        for at, slot in self._names.get(say, ()):
            subject = frame[slot]
            was_seen = type(subject) is Thing and Secret(subject, EVERYONE) in labels.label_of(
                frame, slot
            )
            if was_seen and log.secrets_in(state, subject):
                parts[at] = state.columns[state.compiled.layout.column("name")][subject]
        return evolve(text, arguments=tuple(parts)) if say in self._names else text
