"""The code objects that frames point to. `codegen` supplies their functions."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, ORIGIN, THIS
from interpreter.program.model import (
    Ability,
    Definition,
    Field,
    Formula,
    Goal,
    Hook,
    Modifier,
    Part,
    Verb,
)
from interpreter.program.types import Kind, ZoneOf
from interpreter.runtime.compiled.dependencies import Sources
from interpreter.runtime.compiled.layout import column_of, fixed_bound
from interpreter.runtime.compiled.stages import DEPARTED, IN_BATCH, QUEUE, REASONS, STAGES, STAMP
from interpreter.runtime.compiled.usage import Usage, source_of_key
from interpreter.runtime.compiled.weights import weight
from interpreter.runtime.data import (
    GAME,
    NOTHING,
    Frame,
    Function,
    Lazy,
    Text,
    Thing,
    empty,
    literal,
    stock,
)
from interpreter.syntax.source import Span

# The parameters that a phrase leaves out.
Omitted = tuple[int, ...]


class IfUnmet(NamedTuple):
    """What a frame does if the call that it waits on comes to a cost that is not met.

    It goes on at `position`, which for a verb may be ABORT. Given a list, a cost fails when every
    item does or, with `needs_all`, when any does.
    """

    position: int
    needs_all: bool = False


class Code:
    """A body of rules as numbered steps. A frame can stop at any of them, and go on from there.

    `spans` gives each step's line, and `callers` the line that a frame waits on at a position.
    """

    # By position. Each takes the state and the frame, and gives True if the loop must look at the
    # stack again; if not, the frame has ended. A single step has no short cuts, for a tracer.
    runs: Lazy[int, Function]
    single_steps: Lazy[int, Function]
    # These take the waiting frames too, change only their own, and give a `lookahead.Verdict`.
    probes: Lazy[int, Function]

    def __init__(self, title: str, span: Span, size: int, body: ir.Block = ()) -> None:
        self.title, self.span, self.body = title, span, body
        self.verb: Verb | None = None  # set if its frames are events
        self.is_batch = False
        self.blank: Frame = [self, 0, *[NOTHING] * (size - 2)]
        self.spans: dict[int, Span] = {}
        self.callers: dict[int, Span] = {}
        self.last_calls: set[int] = set()  # where it waits on a verb that is its last step
        self.offered_calls: set[int] = set()  # where it waits on the first step of a `may`
        self.if_unmet: dict[int, IfUnmet] = {}  # where there is none, it just goes on

    @cached_property
    def chosen_slots(self) -> set[int]:
        return {one.slot for one in ir.statements_in(self.body) if isinstance(one, ir.Choose)}

    def span_at(self, position: int) -> Span:
        return self.spans.get(position, self.span)


class ValueCode:
    """One field. `of` takes a state and a subject, and gives the memo's result if it has one.

    `work_out`, and each formula in `code`, take a state, a subject, `you` and the arguments.
    """

    of: Function
    work_out: Function
    code: Lazy[Formula | None, Function]
    defaults: Lazy[int, Function]  # of the parameters

    def __init__(self, usage: Usage, field: Field) -> None:
        self.field, self.key, self.column = field, usage.field_key(field), column_of(field)
        self.empty = empty(field.type)
        bounds = [bound for bound in (field.at_least, field.at_most) if bound]
        self.has_fixed_bounds = all(fixed_bound(bound) is not None for bound in bounds)
        # A fixed clamp has already been applied to whatever is stored.
        self.is_plain = self.has_fixed_bounds and not (field.derived or field in usage.modified)
        self.table: int | None = None
        self.formula_sources: Sources | None = None  # what its table depends on, if it has one
        formulas = filter(None, (*bounds, field.seen_by, *usage.formulas[field]))
        self._size = max([field.size, *(one.size for one in formulas)])

    def frame_for(self, subject: Thing) -> Frame:
        """One in which any of its formulas could run."""
        frame: Frame = [NOTHING] * self._size
        frame[THIS] = subject
        return frame


class AbilityCode(Code):
    """`given` is where its frame takes the event, or the thing and arguments being read."""

    applying: Function  # of an entry, an event and the acting player: its frame, if it applies
    modify: Function  # of an entry, a value, and the thing and arguments being read
    reason: Function  # of a goal's frame
    you: Function  # of its thing
    silenced: ValueCode | None
    awaited: list[Function]  # of a hook that ends its effect: each gives players that it waits for
    unmet_table: int | None  # of a goal: filled while no goal that reads the same sources is met

    def __init__(self, usage: Usage, ability: Ability, size: int) -> None:
        body = ability.body if isinstance(ability, Hook | Part) else ()
        super().__init__("in this ability", ability.span, size, body)
        self.ability, key = ability, usage.key_of(ability)
        self.key, self.is_indexed = -1 if key is None else key, key is not None
        self.source = source_of_key(self.key)
        self.rank = 0
        self.targets: tuple[int, ...] = ()  # of a lasting one: the slots that name what it is on
        self.last_known_slot: int | None = None
        self.may_read_target = False  # of a modifier
        self.stage: int | None = None
        self.fires_once = isinstance(ability, Hook) and ability.fires_once
        self.use = ability.use if isinstance(ability, Hook) else None
        self.name = self.use.name.template.source if self.use else ""
        self.given, tests = slice(0, 0), [ability.guard]
        match ability:
            case Hook(pattern=pattern):
                self.watched, self.stage = pattern.verb, STAGES.index(ability.stage)
                self.given = slice(pattern.base, pattern.base + pattern.verb.event_width)
                tests.append(pattern.test)
            case Part():
                self.given = slice(ability.base, ability.base + ability.verb.event_width)
            case Modifier():
                self.given = slice(ability.base, ability.base + 1 + len(ability.field.parameters))
                self.rank = int(ability.combine is not None)
                # Its target comes first, so that its guard may read the same field elsewhere.
                tests.insert(0, ability.test)
            case Goal():
                tests.append(ability.condition)
        self.test = ir.all_of([one for one in tests if one is not None])
        self.test_weight = weight(self.test)

    def entry(self, source: Thing, stamp: int) -> Entry:
        return tuple.__new__(Entry, (self, source, stamp, ()))  # twice as quick as calling it

    def frame_of(self, entry: Entry) -> Frame:
        """Before it is given anything."""
        frame = list(entry.captured or self.blank)
        frame[THIS] = entry.source
        return frame

    def use_label(self, source: Thing) -> Text:
        name = literal(self.name)
        if isinstance(home := self.ability.home, Definition) and home.name == self.name:
            return stock("{it}", source) if source > GAME else name
        is_games_own = source in (NOTHING, GAME) or isinstance(self.ability.home, Kind)
        return name if is_games_own else stock("{ability} ({card})", name, source)


class Entry(NamedTuple):
    """An ability at work. `stamp` is when it arrived, and `captured` a lasting one's frame."""

    code: AbilityCode
    source: Thing
    stamp: int
    captured: tuple[Any, ...]

    @property
    def identity(self) -> tuple[Any, ...]:
        """It is the same ability when its thing comes back. Each lasting effect is another."""
        return self[:3] if self.captured else self[:2]


ByModel = Lazy[Definition | None, tuple[AbilityCode, ...]]


class VerbCode(Code):
    """`needed` are the slots that must not be `nothing`; `event` the run that patterns see."""

    # Each takes `you`, the origin and the arguments that are not omitted.
    makers: Lazy[Omitted, Function]  # it gives the event's frame, or None
    starts: Lazy[Omitted, Function]  # it also runs the event
    tries: Lazy[Omitted, Function]  # it takes the waiting frames first, and probes the event
    batch: Code
    parts: ByModel  # the `on` parts for this verb
    own: list[list[tuple[int, ByModel]]]  # by stage, the hooks that name `this` in a slot
    decoys: dict[int, Function]  # by stage: entries that stand for the hooks of hidden things
    unindexed: list[bool]  # by stage: whether there are any of those two sorts

    def __init__(self, usage: Usage, verb: Verb, size: int) -> None:
        super().__init__(f'in "{verb.name}"', verb.span, size, verb.body)
        self.verb, self.declared = verb, verb
        self.key = verb.index * len(STAGES)
        self.event, self.result_slot = slice(ORIGIN, verb.result_slot + 1), verb.result_slot
        self.you_slot = verb.you_slot
        self.is_payment, self.can_be_cost = verb in usage.payments, verb in usage.cost_verbs
        self.is_recalled = verb.recalled or usage.open_ended
        self.needed = tuple(
            slot
            for slot, parameter in enumerate(verb.parameters, FIRST_LOCAL)
            if not parameter.optional and isinstance(parameter.type, Kind | ZoneOf)
        )
        self.blank[self.result_slot] = empty(verb.result) if verb.result else True
        self.blank[QUEUE] = self.blank[DEPARTED] = self.blank[REASONS] = ()
        self.blank[STAMP] = self.blank[IN_BATCH] = 0
