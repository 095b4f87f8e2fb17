"""Watching a game from inside: for tests, coverage, reports and explanations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from interpreter.program.model import Ability, Definition, Field, Warn
from interpreter.program.pack import PRELUDE
from interpreter.runtime.state.data import Frame, Text, Thing, stock

if TYPE_CHECKING:
    from interpreter.runtime.questions.asking import Asker
    from interpreter.runtime.state.game_state import Chain, State
    from interpreter.runtime.vm.code import Code
    from interpreter.syntax.source import Span

NOTHING_TO_CHOOSE: Final = stock("there is nothing to choose")


def can_fire(ability: Ability) -> bool:
    """Whether it is worth telling an author that this ability never fired."""
    is_removed = isinstance(ability.home, Definition) and not ability.home.copies
    is_own = ability.author.pack.name != PRELUDE and not ability.author.in_tests
    return is_own and not is_removed and not isinstance(ability, Warn)


def tell_change(
    state: State, unmade: Code | None, field: Field, subject: Thing, old: object, new: object
) -> None:
    """A verb that is running without a frame has a blank one for the while."""
    assert state.tracer is not None
    depth = len(state.stack)
    state.stack += [unmade.blank] if unmade else []
    state.tracer.changed(state, field, subject, old, new)
    del state.stack[depth:]


class Tracer:
    """Override what you need. A tracer sees every secret, and must change nothing.

    `fired`, `modified`, `refused` and `forbade` are also called while options are tried ahead.
    One that is not `thorough` costs play almost nothing, but misses `began`, `refused`, `said`
    and `asking_ahead`, and may not find every verb on the stack. Only one that is `stepwise`,
    and so thorough, hears of `stepping`.
    """

    thorough = True
    stepwise = False

    @property
    def hears_changes(self) -> bool:
        return type(self).changed is not Tracer.changed

    def stepping(self, state: State, frame: Frame, span: Span) -> None:
        """A step is about to run. `span` is that of its statement, or of its verb or ability."""

    def said(self, state: State, frame: Frame) -> None:
        """A line was added to the log."""

    def began(self, state: State, event: Frame) -> None:
        """An event is past its hooks, and its body is about to run."""

    def fired(self, state: State, ability: Ability, frame: Frame) -> None:
        """An ability had its effect. `frame` is its own."""

    def resolved(self, state: State, event: Frame, subject: Thing) -> None:
        """A verb is about to run a thing's `on` parts, if it has any."""

    def changed(self, state: State, field: Field, subject: Thing, old: object, new: object) -> None:
        """A stored field was given another value."""

    def modified(self, state: State, modifier: Frame, old: object, new: object) -> None:
        """A modifier changed a value as it was read."""

    def refused(self, state: State, frame: Frame, span: Span, reason: Text | None) -> None:
        """A `require`, an empty choice or a `nothing` argument stopped something."""

    def exhausted(self, state: State, frame: Frame, span: Span) -> None:
        """A compulsory choice had options, and each was refused when tried ahead."""
        self.refused(state, frame, span, NOTHING_TO_CHOOSE)

    def asking_ahead(self, state: State, asker: Asker, frame: Frame, waiting: Chain) -> None:
        """Trying ahead has come to a compulsory choice. `waiting` are the frames around it."""

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        """A `forbid` matched an event."""

    def acted(self, state: State) -> None:
        """A test is about to run a statement that does something."""

    def offered(self, player: Thing, number: int | None) -> tuple[Text, ...]:
        """What a test's `offered` gives."""
        return ()

    def heard(self, state: State, player: Thing) -> str:
        """What a test's `heard` gives."""
        return ""
