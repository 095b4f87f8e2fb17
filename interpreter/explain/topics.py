"""The numbers and truths on the table that a seat can ask about."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve, frozen

from interpreter.explain import past
from interpreter.explain.amounts import Account, Reading
from interpreter.explain.belief import UNKNOWN, Belief, frame_with
from interpreter.explain.reasons import Reason
from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL
from interpreter.program.model import Field
from interpreter.program.types import NUMBER, TRUTH, Kind
from interpreter.runtime.compiled.layout import MODEL, column_of
from interpreter.runtime.data import GAME, NOTHING, Thing
from interpreter.runtime.game import Game
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import has_field
from interpreter.runtime.text.wording import ENGLISH, Voice
from interpreter.runtime.vm import fault_reports


@frozen(eq=False)
class Topic:
    """One field of one thing. `owners` and `words` are what someone might call each."""

    belief: Belief
    subject: Thing
    field: Field
    owners: list[str]

    @property
    def words(self) -> list[str]:
        name = self.field.name.replace("_", " ")
        return [self.belief.voice.word(name), name]

    @property
    def is_own(self) -> bool:
        """Whether the field's name alone would mean this one."""
        return self.subject is GAME or "my" in self.owners

    def reading(self) -> Reading:
        field, state = self.field, self.belief.state
        named = ir.Local(field.span, field.kind, FIRST_LOCAL)
        if field.is_global:
            arguments = (named, *[None] * len(field.parameters))[: len(field.parameters)]
            read = ir.Read(field.span, field.type, field, None, None, arguments)
        else:
            read = ir.Read(field.span, field.type, field, named)
        seats = [one for at, one in enumerate(state.players) if 1 << at == self.belief.eyes]
        return Reading(self.belief, read, frame_with(seats[0] if seats else NOTHING, self.subject))

    def is_notable(self) -> bool:
        """Whether to bring it up unasked: it is printed, or something has changed it."""
        field, state = self.field, self.belief.state
        reading = self.reading()
        if reading.value is UNKNOWN or reading.changes:
            return reading.value is not UNKNOWN
        if field.type is not NUMBER or field.reads is None or field.derived:
            return False
        model, column = state.columns[MODEL][self.subject], column_of(field)
        printed = state.printed[column][state.compiled.layout.copy(model) or self.subject]
        return field in model.settings or reading.value != printed


def _is_about(field: Field, belief: Belief, subject: Thing) -> bool:
    """A value of the game counts as a thing's own if that thing is all it needs."""
    if not field.parameters:
        return (
            subject is GAME
            if field.is_global
            else (subject is not GAME and has_field(belief.state, subject, field.kind))
        )
    first, *rest = field.parameters
    is_its = isinstance(first.type, Kind) and has_field(belief.state, subject, first.type)
    return is_its and all(one.optional for one in rest)


def topics(game: Game, seat: int | None, voice: Voice = ENGLISH) -> list[Topic]:
    with fault_reports.Reading(game.state):
        return list(_topics(Belief.of(game.state, visibility.eyes_for(game.state, seat), voice)))


def _topics(belief: Belief) -> Iterator[Topic]:
    fields = [
        field
        for field in belief.program.fields
        if field.type in (NUMBER, TRUTH)
        and (not field.author.is_prelude or field.name == "silenced")
    ]
    for subject in (GAME, *belief.things()):
        owners = [] if subject is GAME else belief.names(subject)
        for field in fields:
            if _is_about(field, belief, subject):
                yield Topic(belief, subject, field, owners)


def why_topic(game: Game, topic: Topic) -> Reason:
    belief, field = topic.belief, topic.field
    with fault_reports.Reading(belief.state):
        reading = topic.reading()
        reason = Account(belief, reading.frame).field(reading)
        if reading.value is UNKNOWN or field.derived:
            return reason
        steps = past.changes(game, belief, field, topic.subject)
    return evolve(reason, because=(*steps, *reason.because))
