"""A game in progress as plain data, and the two interfaces that it calls: askers and tracers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping
from enum import Enum
from typing import Any, Final, NamedTuple

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field
from interpreter.program.types import Kind
from interpreter.runtime import faults
from interpreter.runtime.compiled.code import Entry
from interpreter.runtime.compiled.layout import LINEAGE, MODEL
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import GAME, Frame, Text, Thing, stock
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.memo import Columns
from interpreter.syntax.source import Span

# A log line, a past event or a waiting frame, then the chain of those before it.
Chain = tuple[Any, "Chain"] | None
# The latest move of a hidden thing, the trail before it, and how many moves there are in all.
Trail = tuple[tuple[Any, ...], "Trail", int] | None
NOTHING_TO_CHOOSE: Final = stock("there is nothing to choose")


class Question(NamedTuple):
    asker: Asker
    chooser: Thing
    options: tuple[Any, ...]
    quiet: bool
    by_name: bool = False  # its hidden things are offered by name, and not by place
    is_unsure: bool = False  # some option was in doubt


class Effect(NamedTuple):
    """A lasting effect: its abilities, and the hook that ends it."""

    entries: tuple[Entry, ...]


class Ending(NamedTuple):
    reasons: tuple[tuple[Thing, Text], ...] = ()
    at_turn_cap: bool = False


class Pick(NamedTuple):
    """A choice among things that lie face down. `chooser` is a mask."""

    turn: int
    chooser: int
    options: tuple[Thing, ...]


class State(Columns):
    """Read through `columns` and write through `writable`. Dicts here are replaced, not changed."""

    __slots__ = (
        "answers",
        "blanked",
        "boxed",
        "by_kind",
        "chance",
        "clock",
        "clues",
        "compelled",
        "compiled",
        "deduced",
        "drawing",
        "durings",
        "effects",
        "ending",
        "fuel",
        "history",
        "is_foreseen",
        "is_traced",
        "keeps_log",
        "left_out",
        "live",
        "log",
        "log_room",
        "muted",
        "pick",
        "picks",
        "pools",
        "printed",
        "question",
        "readings",
        "result",
        "result_labels",
        "rolls",
        "spent",
        "stack",
        "tips",
        "told",
        "tracer",
        "tracks",
        "trail",
        "trying",
        "turn_cap",
        "unaudited",
        "viewers",
        "watch",
        "written_unseen",
    )

    def __init__(self, compiled: Compiled, columns: list[list[Any]]) -> None:
        super().__init__(columns, compiled.memo.dependents)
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
        self.clues: Chain = None
        self.log_room = limits.LOG_LINES
        self.keeps_log = True
        self.turn_cap: int | None = None
        self.muted = False  # no hooks and no forbids
        self.rolls: tuple[int, ...] = ()
        self.answers: tuple[Any, ...] = ()
        self.pools: Mapping[Definition, str] = {}
        self.is_foreseen: Callable[..., bool] | None = None  # of a move; None after any answer
        self.boxed: frozenset[Thing] = frozenset()  # those hidden in the box
        self.left_out: frozenset[Thing] = frozenset()  # those that this game is played without
        self.pick: Pick | None = None
        self.trail: Trail = None
        self.deduced: dict[int, tuple[Trail, Any]] = {}  # by observers, as far as some move
        self.tracks = True  # whether values are labelled; a bot's guess takes itself for the truth
        self.picks = 0  # how many answers and rolls there have been
        self.told: tuple[int, ...] = ()  # for each seat, one bit for each of those that it knows
        self.blanked: Container[Thing] = ()  # in a masked copy: the things taken out of it
        self.written_unseen: frozenset[int] = frozenset()  # columns set on some hidden thing
        self.viewers = 0  # and the seats that it is for
        self._start_scratch()

    def _start_scratch(self) -> None:
        """What does not outlast a step, or belongs to one observer."""
        self.fuel = limits.STEPS
        self.unaudited = 0  # steps since what the game keeps was last counted
        self.result: Any = None  # of the event that just ended; None if it did not happen
        self.result_labels: Any = None  # of its frame
        self.watch: Any = None  # a `flow.analysis.Flow`, while a probe must mind secrets
        self.compelled = False
        self.drawing: list[tuple[str, tuple[Any, ...]]] | None = None  # board verbs and arguments
        self.tips: list[tuple[Any, Any]] | None = None  # the arguments of each `tip`
        self.tracer: Tracer | None = None
        self.is_traced = False  # by a thorough tracer, so there are no short cuts
        self.readings: tuple[Any, ...] = ()  # the values that `vm.modifiers` is working out
        self.trying: tuple[Frame, ...] = ()  # each `can` or `during` that is being tried ahead

    def fork(self) -> State:
        copy = self.snapshot()
        copy.stack = [frame.copy() for frame in self.stack]
        return copy

    def snapshot(self) -> State:
        """A fork with nothing under way."""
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
        copy.stack = []
        copy.question = self.question
        copy.ending = self.ending
        copy.chance = Chance(self.chance.position)
        copy.clock = self.clock
        copy.log = self.log
        copy.clues = self.clues
        copy.log_room = self.log_room
        copy.keeps_log = self.keeps_log
        copy.turn_cap = self.turn_cap
        copy.muted = self.muted
        copy.rolls = self.rolls
        copy.answers = self.answers
        copy.pools = self.pools
        copy.is_foreseen = self.is_foreseen
        copy.boxed = self.boxed
        copy.left_out = self.left_out
        copy.pick = self.pick
        copy.trail = self.trail
        copy.deduced = self.deduced
        copy.tracks, copy.picks, copy.told = self.tracks, self.picks, self.told
        copy.written_unseen = self.written_unseen
        copy.blanked, copy.viewers = self.blanked, self.viewers
        copy._start_scratch()
        return copy

    def trace(self, tracer: Tracer | None) -> None:
        """A thorough tracer turns the short cuts off."""
        self.tracer, self.is_traced = tracer, tracer is not None and tracer.thorough
        self.start_tables(memoizes=not self.is_traced)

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


def has_field(state: State, subject: Thing, kind: Kind) -> bool:
    """A thing has the fields of its printed kind, and of the kind it counts as."""
    if kind in state.columns[LINEAGE][subject]:
        return True
    model = state.columns[MODEL][subject]
    return model is not None and kind in model.kind.lineage


class Closing(Enum):
    """The options that pick nothing."""

    PASS = "Pass"
    DONE = "Done"


class Topic(NamedTuple):
    """What an option is, apart from its label: a branch's wording, and the item it is about."""

    wording: str
    item: Any = None


class Asked(NamedTuple):
    """A question as a test recalls it. `labels` and `topics` leave out Pass and Done."""

    labels: tuple[str, ...]
    topics: tuple[Topic, ...]
    closing: Closing | None


class Asker(ABC):
    """A place in the rules that asks. Asking changes nothing, so it can be done again."""

    span: Span

    @abstractmethod
    def take(self, state: State, frame: Frame, option: Any) -> int:
        """Act on the answer, and give the position to go on from, or ELSEWHERE."""

    @abstractmethod
    def prompt(self, state: State, frame: Frame) -> Text: ...

    @abstractmethod
    def label(self, state: State, frame: Frame, option: Any, chooser: Thing) -> Text:
        """The wording of any option but Pass and Done."""

    @abstractmethod
    def topic(self, option: Any) -> Topic: ...

    def closing_label(self, state: State, frame: Frame, option: Closing) -> Text:
        return stock(option.value)


class Tracer:
    """Override what you need. A tracer sees every secret, and must change nothing.

    `fired`, `modified`, `refused` and `forbade` are also called while options are tried ahead.
    One that is not `thorough` costs play almost nothing, but misses `began`, `refused`, `said`
    and `asking_ahead`. Only one that is `stepwise`, and so thorough,
    hears of `stepping`.
    """

    thorough = True
    stepwise = False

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
        """A `require` or an empty choice stopped something."""

    def lacked(self, state: State, frame: Frame, span: Span, parameter: str) -> None:
        """A phrase of this frame was given `nothing` for a thing that it needs."""
        self.refused(state, frame, span, stock("there is no {name}", parameter))

    def exhausted(self, state: State, frame: Frame, span: Span) -> None:
        """A compulsory choice had options, and each was refused when tried ahead."""
        self.refused(state, frame, span, NOTHING_TO_CHOOSE)

    def asking_ahead(self, state: State, asker: Asker, frame: Frame, waiting: Chain) -> None:
        """Trying ahead has come to a compulsory choice. `waiting` are the frames around it."""

    def forbade(self, state: State, event: Frame, forbid: Frame) -> None:
        """A `forbid` matched an event."""

    def cut_short(self, state: State, frame: Frame) -> None:
        """A frame is about to skip its other steps, as it waits on a cost that was not met."""

    def expected(self, state: State, frame: Frame, condition: ir.Expr) -> None:
        """A part of a test's `expect` has held. A Fault from here fails it after all."""

    def asked(self, player: Thing) -> list[Asked]:
        """The questions that a test's `offered` and its like read."""
        return []

    def heard(self, state: State, player: Thing) -> str:
        """What a test's `heard` gives."""
        return ""
