"""Telling an author each event as it happens, in the words of the language."""

from __future__ import annotations

from collections.abc import Callable, Collection

from interpreter.authoring.refusals import RefusalTracer
from interpreter.program.ir import CODE, THIS
from interpreter.program.model import Ability, Field
from interpreter.runtime.data import GAME, Frame, Thing
from interpreter.runtime.sandbox import TypedCode, under_way
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.vm import builtin_verbs
from interpreter.syntax.source import Span

# Given a depth, some words and their rule line.
Write = Callable[[int, str, Span | None], None]

_MOST_LINES = 500  # between two answers
_QUIET_ACTIONS = (*builtin_verbs.CHANGE_NOTHING, "check_goals", "finish_ability", "expire")


class Stops(RefusalTracer):
    """Tells only what stops an event, which would otherwise pass in silence."""

    def __init__(self, write: Write) -> None:
        self._write, self._lines, self._fuel = write, 0, 0

    def _has_room(self, state: State) -> bool:
        """A rule that loops must not flood the screen. Fuel is renewed at each answer."""
        self._lines = 1 if state.fuel > self._fuel else self._lines + 1
        self._fuel = state.fuel
        if self._lines == _MOST_LINES:
            self._write(0, "...", None)
        return self._lines < _MOST_LINES

    def stopped(self, state: State, frame: Frame, words: str, span: Span) -> None:
        """The game's own verbs skip steps as a matter of course, unless one was typed."""
        is_typed = any(type(one[CODE]) is TypedCode for one in state.stack)
        if (is_typed or frame[THIS] > GAME) and self._has_room(state):
            self._write(0, words, span)


class Narrator(Stops):
    """Tells the events of some `verbs`, or of all, and what goes on inside them. It hides nothing.

    An event or an ability is told only once something comes of it.
    """

    def __init__(self, write: Write, verbs: Collection[str] = ()) -> None:
        super().__init__(write)
        self.verbs = verbs
        self._told: list[Frame] = []

    def _tell(self, state: State, words: str | None, span: Span | None = None) -> None:
        frames = [
            one for one in under_way(state) if one[CODE].verb or hasattr(one[CODE], "ability")
        ]
        if self.verbs:
            names = [one[CODE].verb and one[CODE].verb.name for one in frames]
            first = next((at for at, name in enumerate(names) if name in self.verbs), None)
            if first is None:
                return
            frames = frames[first:]
        if not self._has_room(state):
            return
        for depth, frame in enumerate(frames):
            if depth >= len(self._told) or self._told[depth] is not frame:
                self._told[depth:] = [frame]
                self._write(depth, *_heading(state, frame))
        if words is not None:
            self._write(len(frames), words, span)

    def began(self, state: State, event: Frame) -> None:
        verb = event[CODE].verb
        if verb.name in self.verbs or (verb.is_builtin and verb.name not in _QUIET_ACTIONS):
            self._tell(state, None)

    def changed(self, state: State, field: Field, subject: Thing, old: object, new: object) -> None:
        if old != new and (self._lines < _MOST_LINES or state.fuel > self._fuel):
            target, was = narration.spell_field(state, field, subject), narration.spell(state, old)
            self._tell(state, f"{target} = {narration.spell(state, new)}  (was {was})")

    def said(self, state: State, frame: Frame) -> None:
        assert state.log is not None
        self._tell(state, f"say {narration.spell(state, state.log[0].text)}")

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        if state.stack and frame is state.stack[-1] and frame[THIS] > GAME:
            self._tell(state, None)

    def stopped(self, state: State, frame: Frame, words: str, span: Span) -> None:
        self._tell(state, words, span)


def _heading(state: State, frame: Frame) -> tuple[str, Span | None]:
    code = frame[CODE]
    if code.verb is not None:
        return narration.spell_event(state, frame), None
    owner = f"{narration.spell(state, frame[THIS])}: " if frame[THIS] > GAME else ""
    return owner + code.span.text.partition(":")[0], code.span
