"""The numbers and truths on the table that a seat can ask about."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve, frozen

from interpreter.explain import history
from interpreter.explain.amounts import Breakdown, FieldRead
from interpreter.explain.knowledge import UNKNOWN, Knowledge, frame_with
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

    knowledge: Knowledge
    subject: Thing
    field: Field
    owners: list[str]

    @property
    def words(self) -> list[str]:
        names = [self.field.name.replace("_", " "), *["score"] * (self.field.name == "final_score")]
        return [*map(self.knowledge.voice.word, names), *names]

    @property
    def is_own(self) -> bool:
        """Whether the field's name alone would mean this one."""
        return self.subject is GAME or "my" in self.owners

    def reading(self) -> FieldRead:
        field, state = self.field, self.knowledge.state
        named = ir.Local(field.span, field.kind, FIRST_LOCAL)
        if field.is_global:
            arguments = (named, *[None] * len(field.parameters))[: len(field.parameters)]
            read = ir.Read(field.span, field.type, field, None, None, arguments)
        else:
            read = ir.Read(field.span, field.type, field, named)
        seats = [one for at, one in enumerate(state.players) if 1 << at == self.knowledge.observers]
        return FieldRead(
            self.knowledge, read, frame_with(seats[0] if seats else NOTHING, self.subject)
        )

    def is_notable(self) -> bool:
        """Whether to bring it up unasked: it is printed, or something has changed it."""
        field, state = self.field, self.knowledge.state
        reading = self.reading()
        if reading.value is UNKNOWN or reading.changes:
            return reading.value is not UNKNOWN
        if field.type is not NUMBER or field.reads is None or field.derived:
            return False
        model, column = state.columns[MODEL][self.subject], column_of(field)
        printed = state.printed[column][state.compiled.layout.copy(model) or self.subject]
        return field in model.settings or reading.value != printed


def _is_about(field: Field, knowledge: Knowledge, subject: Thing) -> bool:
    """A value of the game counts as a thing's own if that thing is all it needs."""
    if not field.parameters:
        return (
            subject is GAME
            if field.is_global
            else (subject is not GAME and has_field(knowledge.state, subject, field.kind))
        )
    first, *rest = field.parameters
    is_its = isinstance(first.type, Kind) and has_field(knowledge.state, subject, first.type)
    return is_its and all(one.optional for one in rest)


def topics(game: Game, seat: int | None, voice: Voice = ENGLISH) -> list[Topic]:
    with fault_reports.Reading(game.state):
        return list(_topics(Knowledge.of(game.state, visibility.mask_for(game.state, seat), voice)))


def _topics(knowledge: Knowledge) -> Iterator[Topic]:
    program = knowledge.program
    fields = [
        field
        for field in program.fields
        if field.type in (NUMBER, TRUTH)
        and (not field.author.is_prelude or field.name == "silenced" or field is program.score)
    ]
    for subject in (GAME, *knowledge.things()):
        owners = [] if subject is GAME else knowledge.names(subject)
        for field in fields:
            if _is_about(field, knowledge, subject):
                yield Topic(knowledge, subject, field, owners)


def why_topic(game: Game, topic: Topic) -> Reason:
    knowledge, field = topic.knowledge, topic.field
    with fault_reports.Reading(knowledge.state):
        reading = topic.reading()
        reason = Breakdown(knowledge, reading.frame).field(reading)
        if reading.value is UNKNOWN or field.derived:
            return reason
        steps = history.changes(game, knowledge, field, topic.subject)
    return evolve(reason, because=(*steps, *reason.because))
