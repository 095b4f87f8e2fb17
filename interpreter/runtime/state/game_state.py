"""All of a game in progress, as plain data, including where it is in the rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from interpreter import limits
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.data import GAME, Frame, Text, Thing
from interpreter.runtime.state.memo import Memory
from interpreter.runtime.vm import faults

if TYPE_CHECKING:
    from interpreter.program.types import Kind
    from interpreter.runtime.abilities import AbilityCode
    from interpreter.runtime.compiled import Compiled
    from interpreter.runtime.picking import Picker
    from interpreter.runtime.questions.asking import Asker
    from interpreter.runtime.vm.tracer import Tracer

# An ability at work: its code, its thing, when it arrived and, if lasting, its first frame.
Entry = tuple["AbilityCode", Thing, int, tuple[Any, ...]]
# Who asks, who is asked, the options, and whether the question is quiet.
Question = tuple["Asker", Thing, tuple[Any, ...], bool]
# A log line or a past event, then the chain of those before it.
Chain = tuple[Any, "Chain"] | None


class Effect(NamedTuple):
    """A lasting effect. `targets` are the things whose `reset` ends it."""

    entries: tuple[Entry, ...]
    targets: tuple[Thing, ...]


class Ending(NamedTuple):
    reasons: tuple[tuple[Thing, Text], ...] = ()
    at_turn_cap: bool = False


class State(Memory):
    """Read through `columns` and write through `writable`. Dicts here are replaced, not changed."""

    __slots__ = (
        "answers",
        "by_kind",
        "chance",
        "clock",
        "compelled",
        "compiled",
        "drawing",
        "durings",
        "effects",
        "ending",
        "fuel",
        "history",
        "is_scrutinised",
        "keeps_log",
        "live",
        "log",
        "log_room",
        "muted",
        "picker",
        "printed",
        "question",
        "result",
        "rolls",
        "spent",
        "stack",
        "tells_changes",
        "tracer",
        "trying",
        "turn_cap",
        "unaudited",
    )

    def __init__(self, compiled: Compiled, columns: list[list[Any]]) -> None:
        super().__init__(columns, compiled.register.spoils)
        self.compiled = compiled
        self.printed = columns  # as they were before set-up
        self.by_kind: dict[Kind | None, tuple[Thing, ...]] = {}  # a cache for `all`
        self.live: list[tuple[Entry, ...]] = [()] * compiled.key_count
        self.effects: dict[int, Effect] = {}
        self.durings: tuple[tuple[int, int], ...] = ()  # depth of the stack, and effect
        self.spent: dict[tuple[int, Thing], int] = {}
        self.history: dict[int, Chain] = {}
        self.stack: list[Frame] = []
        self.question: Question | None = None
        self.ending: Ending | None = None
        self.chance = Chance(0)
        self.clock = 0
        self.log: Chain = None
        self.log_room = limits.LOG_LINES
        self.keeps_log = True
        self.turn_cap: int | None = None
        self.muted = False  # no hooks and no forbids
        self.rolls: tuple[int, ...] = ()
        self.answers: tuple[Any, ...] = ()
        self._start_scratch()

    def _start_scratch(self) -> None:
        """What does not outlast a step, or belongs to one observer."""
        self.fuel = limits.STEPS
        self.unaudited = 0  # steps since what the game keeps was last counted
        self.result: Any = None  # of the event that just ended; None if it did not happen
        self.compelled = False
        self.drawing: list[tuple[str, Any, Any]] | None = None  # board verbs and their arguments
        self.tracer: Tracer | None = None
        self.is_scrutinised = False  # by a thorough tracer, so nothing is remembered or skipped
        self.tells_changes = False
        self.picker: Picker | None = None
        self.trying: tuple[Frame, ...] = ()  # each `can` or `during` that is being tried ahead

    def fork(self) -> State:
        copy = State.__new__(State)
        copy.compiled = self.compiled
        self.share_with(copy)
        copy.printed = self.printed
        copy.by_kind = self.by_kind
        copy.live = self.live.copy()
        copy.effects = self.effects
        copy.durings = self.durings
        copy.spent = self.spent
        copy.history = self.history.copy()
        copy.stack = [frame.copy() for frame in self.stack]
        copy.question = self.question
        copy.ending = self.ending
        copy.chance = Chance(self.chance.position)
        copy.clock = self.clock
        copy.log = self.log
        copy.log_room = self.log_room
        copy.keeps_log = self.keeps_log
        copy.turn_cap = self.turn_cap
        copy.muted = self.muted
        copy.rolls = self.rolls
        copy.answers = self.answers
        copy._start_scratch()
        return copy

    def trace(self, tracer: Tracer | None) -> None:
        """A thorough tracer turns the short cuts off."""
        self.tracer, self.is_scrutinised = tracer, tracer is not None and tracer.thorough
        self.tells_changes = tracer is not None and tracer.hears_changes
        self.start_tables(remembers=not self.is_scrutinised)

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            raise faults.out_of_steps()

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    @property
    def players(self) -> tuple[Thing, ...]:
        players: tuple[Thing, ...] = self.columns[self.compiled.layout.players][GAME]
        return players

    @property
    def active(self) -> Thing:
        active: Thing = self.columns[self.compiled.layout.active][GAME]
        return active

    @property
    def turn_number(self) -> int:
        turn: int = self.columns[self.compiled.layout.turn_number][GAME]
        return turn
