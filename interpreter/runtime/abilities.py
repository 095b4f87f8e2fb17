"""An ability, as code: when it applies, and the steps around its body."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Final

from interpreter.program import ir
from interpreter.program.ir import POSITION, THIS, YOU, all_of
from interpreter.program.model import Ability, Definition, Goal, Hook, Modifier, Part, Use
from interpreter.program.types import Kind
from interpreter.runtime.codegen import calls, matching, questions
from interpreter.runtime.codegen.dependencies import SPENT, source_of_key
from interpreter.runtime.codegen.script import Function, lazily
from interpreter.runtime.codegen.statements import Assembler
from interpreter.runtime.codegen.steps import StepWriter, goes_to, illegal, leave, returns
from interpreter.runtime.codegen.weights import weight
from interpreter.runtime.questions import lookahead, menus
from interpreter.runtime.state.data import (
    GAME,
    NO_TEXT,
    NOTHING,
    Evaluate,
    Frame,
    Text,
    Thing,
    literal,
    stock,
)
from interpreter.runtime.state.game_state import Entry, State
from interpreter.runtime.state.layout import ANYWHERE, column_of
from interpreter.runtime.vm import faults
from interpreter.runtime.vm.code import Code, scratch_slots
from interpreter.runtime.vm.faults import Fault, Waypoint
from interpreter.runtime.vm.stages import ACCEPTED, END, FAILED, INSTEAD, REPLACED, STAGES, START

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

_WHOLE_GAME: Final = -1


def own_parameter(hook: Hook) -> int | None:
    """A hook that names `this` is found through that argument, not through the index."""
    return None if hook.lasting else hook.pattern.own_parameter


def guarded_zone(guard: ir.Expr) -> int:
    """The zone that `while this in ZONE` needs, so that it costs nothing elsewhere."""
    match guard:
        case ir.Op(name="and", arguments=(first, _)):
            return guarded_zone(first)
        case ir.Op(
            name="in",
            arguments=(
                ir.Local(slot=ir.THIS),
                ir.Op(name="contents", arguments=(ir.Read() as zone,)),
            ),
        ) if zone.field.is_zone:
            return column_of(zone.field)
    return ANYWHERE


def at_work_in(compiled: Compiled, model: Definition, zone: int) -> tuple[AbilityCode, ...]:
    """The abilities to index while a thing is in that zone, or those that work ANYWHERE."""
    program = compiled.program
    is_always_in_play = model is program.game or model is program.player

    def is_at_work(ability: Ability) -> bool:
        if is_always_in_play:
            return zone == ANYWHERE
        if ability.guard is None:
            return zone in compiled.layout.in_play
        return zone == guarded_zone(ability.guard)

    indexed = [one for one in model.abilities if compiled.key_of(one) is not None]
    return tuple(compiled.abilities[one] for one in indexed if is_at_work(one))


class AbilityCode(Code):
    """`given` is where its frame takes the event, or the thing and arguments being read.

    `applying` gives its frame, if it applies: see `writing.matching`.
    """

    def __init__(self, compiled: Compiled, ability: Ability) -> None:
        self.body = ability.body if isinstance(ability, Hook | Part) else ()
        size = ability.size + scratch_slots(self.body)
        super().__init__(compiled, "in this ability", ability.span, size)
        self.ability = ability
        key = compiled.key_of(ability)
        self.key = -1 if key is None else key
        self.source = source_of_key(self.key)
        self.is_indexed = key is not None
        self.rank = 0
        self.stage: int | None = None
        self.fires_once = isinstance(ability, Hook) and ability.fires_once
        self.use = ability.use if isinstance(ability, Hook) else None
        self.name = self.use.name.template.source if self.use else ""
        self.given = slice(0, 0)
        own_test = self._take_in(ability)
        # A modifier tries its target first, so that its guard may read the same field elsewhere.
        is_modifier = isinstance(ability, Modifier)
        tests = (own_test, ability.guard) if is_modifier else (ability.guard, own_test)
        self.test = all_of([one for one in tests if one is not None])
        controller = compiled.value("controller")
        modifies_it = isinstance(ability, Modifier) and ability.field is controller.field
        self.follows_owner = modifies_it or compiled.follows_owner(ability)
        self.you = compiled.owner_of if self.follows_owner else controller.of
        self.silenced = compiled.value("silenced") if compiled.can_be_silenced(ability) else None
        self.rule_keys = tuple(
            compiled.rule_keys[name] for name in ability.rules if name in compiled.ignored
        )
        self.applying = lazily(partial(matching.applying, self))
        self.glancing = lazily(partial(matching.glancing, self))
        self.resolving = lazily(partial(matching.resolving, self))
        for probe in (returns, returns, returns, illegal):  # START and ACCEPTED are replaced
            self.add(self.span, leave, probe)

    def _take_in(self, ability: Ability) -> ir.Expr | None:
        """Note what is particular to its sort, and give its own test."""
        match ability:
            case Hook(pattern=pattern):
                self.watched, self.stage = pattern.verb, STAGES.index(ability.stage)
                self.given = slice(pattern.base, pattern.base + pattern.verb.event_width)
                return pattern.test
            case Part():
                self.given = slice(ability.base, ability.base + ability.verb.event_width)
            case Modifier():
                self.given = slice(ability.base, ability.base + 1 + len(ability.field.parameters))
                self.rank = int(ability.combine is not None)
                self.modify: Function = lazily(partial(matching.modifying, self, ability))
                return ability.test
            case Goal():
                reason = self.compiled.compiler.optional(ability.reason)
                self.reason: Evaluate = reason or (lambda state, frame: NO_TEXT)
                return ability.condition
        return None

    @cached_property
    def test_weight(self) -> int:
        return weight(self.test)

    @cached_property
    def slots_tested(self) -> set[int]:
        return self.compiled.reads.slots(self.test) if self.test else set()

    @cached_property
    def _tests_event(self) -> bool:
        return any(self.given.start <= at < self.given.stop for at in self.slots_tested)

    @cached_property
    def unmet_table(self) -> int | None:
        """Of a goal: a table that is filled while no goal that reads the same things is met."""
        sources = self.compiled.reads.of_applying(self.ability)
        return self.compiled.register.table_for(sources, sources)

    def traced(self, state: State, entry: Entry, error: Exception) -> Fault:
        """Of a modifier."""
        fault = error if isinstance(error, Fault) else faults.circular()
        fault.trail.append(Waypoint(self.span, "applying this modifier", entry[1]))
        return fault

    def entry(self, source: Thing, stamp: int) -> Entry:
        return self, source, stamp, ()

    def frame_of(self, entry: Entry) -> Frame:
        """Before it is given anything."""
        frame = list(entry[3] or self.blank)
        frame[THIS] = entry[1]
        return frame

    def assemble(self) -> None:
        assembler = Assembler(self, self.ability.size, END, FAILED)
        committed = self.add(self.span, partial(self._commit, assembler.block(self.body, END)))
        if self.use is None:
            self.repeat_step(START, committed)
            self.repeat_step(ACCEPTED, committed)
        else:
            self._assemble_use(assembler, self.use, committed)

    def _commit(self, first: int, out: StepWriter) -> int:
        out.spend(self.compiled.traits.weight(self.body))
        if not out.is_probe:
            if self.stage == INSTEAD:
                out.line(f"stack[-2][{POSITION}] = {REPLACED}")
            told = f"state, {out.name(self.ability)}, frame"
            out.line(f"if state.tracer is not None: state.tracer.fired({told})")
        return first

    def _assemble_use(self, assembler: Assembler, use: Use, committed: int) -> None:
        def if_used(out: StepWriter) -> int:
            with out.under("if state.result is None"):
                out.block(END)
            if use.once_per:
                out.line(out.call(self._use_up, "frame", out.name(use.once_per == "turn")))
            return committed

        used = self.add(self.span, if_used, goes_to(committed))
        self.repeat_step(ACCEPTED, calls.assemble(assembler, use.call, used))
        asker = menus.UseAsker(assembler.compiler, use.question, self)
        ask = questions.asked_by_hand(asker.ask, START, END, ACCEPTED)
        self.repeat_step(START, self.add(self.span, ask, returns))

    def _use_up(self, state: State, frame: Frame, is_for_turn: bool) -> None:
        turn = state.turn_number if is_for_turn else _WHOLE_GAME
        state.spent = {**state.spent, self._spent_key(frame): turn}
        state.forget(SPENT)

    def use_label(self, source: Thing) -> Text:
        name = literal(self.name)
        is_games_own = source in (NOTHING, GAME) or isinstance(self.ability.home, Kind)
        return name if is_games_own else stock("{ability} ({card})", name, source)

    def _spent_key(self, frame: Frame) -> tuple[int, Thing]:
        return self.ability.index, frame[THIS] or frame[YOU]

    def is_spent(self, state: State, frame: Frame) -> bool:
        spent = state.spent.get(self._spent_key(frame))
        return spent is not None and spent in (_WHOLE_GAME, state.turn_number)

    def is_spent_for_good(self, state: State, source: Thing) -> bool:
        return state.spent.get((self.ability.index, source)) == _WHOLE_GAME

    def is_dormant(self, state: State, entry: Entry, any_event: Frame) -> bool:
        """Whether it is sure not to be offered, whatever the event and whoever is asked."""
        source = entry[1]
        if source and self.is_spent_for_good(state, source):
            return True
        if self._tests_event or self.rule_keys or not (entry[3] or self.you(state, source)):
            return False
        return self.applying(state, entry, any_event, NOTHING) is None

    def can_be_used(self, state: State, frame: Frame) -> bool:
        if self.use is not None and self.is_spent(state, frame):
            return False
        return lookahead.is_legal(state, frame, ACCEPTED)
