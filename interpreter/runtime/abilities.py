"""Compiling abilities: when each applies, and the steps around its body."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from interpreter.check import ir
from interpreter.check.ir import POSITION, THIS, YOU
from interpreter.check.model import Ability, Definition, Goal, Hook, Modifier, Part, Use
from interpreter.check.operators import all_of
from interpreter.check.types import Kind
from interpreter.runtime import calls, expressions, lookahead, menus, operations, statements
from interpreter.runtime.code import Code, illegal, leave, returns, scratch_slots
from interpreter.runtime.data import (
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
from interpreter.runtime.layout import column_of
from interpreter.runtime.reads import SPENT, source_of_key
from interpreter.runtime.stages import AFTER, REPLACED, STAGES, watcher_of
from interpreter.runtime.state import Entry, State

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

# Positions that every ability's code starts with. A named one is ACCEPTED once it will be used.
START, ACCEPTED, END, FAILED = range(4)

ANYWHERE: Final = -1
_WHOLE_GAME: Final = -1


def own_parameter(hook: Hook) -> int | None:
    """A hook that names `this` is found through that argument, not through the index."""
    return None if hook.lasting else hook.pattern.own_parameter


def _guarded_zone(guard: ir.Expr) -> int:
    """The zone that `while this in ZONE` needs, so that it costs nothing elsewhere."""
    match guard:
        case ir.Op(name="and", arguments=(first, _)):
            return _guarded_zone(first)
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
        return zone == _guarded_zone(ability.guard)

    indexed = [one for one in model.abilities if compiled.key_of(one) is not None]
    return tuple(compiled.abilities[one] for one in indexed if is_at_work(one))


class AbilityCode(Code):
    """`given` is where its frame takes the event, or the thing and arguments being read."""

    def __init__(self, compiled: Compiled, ability: Ability) -> None:
        body = ability.body if isinstance(ability, Hook | Part) else ()
        super().__init__("in this ability", ability.span, ability.size + scratch_slots(body))
        self.compiled, self.ability = compiled, ability
        key = compiled.key_of(ability)
        self.key = -1 if key is None else key
        self.source = source_of_key(self.key)
        self.is_indexed = key is not None
        self.rank = 0
        self.watcher: int | None = None
        self.stage: int | None = None
        self.fires_once = isinstance(ability, Hook) and ability.fires_once
        self.use = ability.use if isinstance(ability, Hook) else None
        self.name = self.use.name.template.source if self.use else ""
        self.given = slice(0, 0)
        self.amount: Evaluate = lambda state, frame: NO_TEXT  # or a goal's reason
        self.combine: Callable[[State, Any, Any], Any] | None = None
        self._compile_tests(self._take_in(ability))
        self.add_entrance(lambda: self._assemble(body))
        self.add_entrance(lambda: self._assemble(body))
        self.add(self.span, leave, returns)
        self.add(self.span, leave, illegal)

    def _take_in(self, ability: Ability) -> ir.Expr | None:
        """Note what is particular to its sort, and give its own test."""
        compiler = expressions.Compiler(self.compiled)
        match ability:
            case Hook(pattern=pattern):
                self.watched, self.stage = pattern.verb, STAGES.index(ability.stage)
                if self.stage <= AFTER:
                    self.watcher = watcher_of(pattern.verb, self.stage)
                self.given = slice(pattern.base, pattern.base + pattern.verb.event_width)
                return pattern.test
            case Part():
                self.given = slice(ability.base, ability.base + ability.verb.event_width)
            case Modifier():
                self.given = slice(ability.base, ability.base + 1 + len(ability.field.parameters))
                self.rank = int(ability.combine is not None)
                self.amount = compiler(ability.amount)
                self.combine = operations.combiner(ability.combine) if ability.combine else None
                return ability.test
            case Goal():
                self.amount = compiler.optional(ability.reason) or self.amount
                return ability.condition
        return None

    def _compile_tests(self, own_test: ir.Expr | None) -> None:
        ability, compiled = self.ability, self.compiled
        compiler = expressions.Compiler(compiled)
        # A modifier tries its target first, so that its guard may read the same field elsewhere.
        tests = (
            (own_test, ability.guard)
            if isinstance(ability, Modifier)
            else (ability.guard, own_test)
        )
        test = all_of([one for one in tests if one is not None])
        self.test = compiler.test(test) if test else None
        self.test_weight = compiler.weight_since()
        self.slots_tested = compiler.slots_read
        self.tests_you = not ability.lasting and YOU in compiler.slots_read
        self.finds_you = not ability.lasting and not self.tests_you
        controller, owner = compiled.value("controller"), compiled.layout.owner
        self.you: Callable[[State, Thing], Thing] = controller.of
        modifies_it = isinstance(ability, Modifier) and ability.field is controller.field
        if modifies_it or (compiled.follows_owner(ability) and not ability.lasting):
            self.you = lambda state, source: state.columns[owner][source]
        self.silenced = compiled.value("silenced").of if compiled.can_be_silenced(ability) else None
        self.rule_keys = tuple(
            compiled.rule_keys[name] for name in ability.rules if name in compiled.ignored
        )

    def entry(self, source: Thing, stamp: int) -> Entry:
        start = self.blank.copy()
        start[THIS] = source
        return self, source, stamp, tuple(start)

    def _assemble(self, body: ir.Block) -> None:
        assembler = statements.Assembler(self.compiled, self, self.ability.size, END, FAILED)
        first = assembler.block(body, END)
        ability, replaces = (
            self.ability,
            isinstance(self.ability, Hook) and self.ability.stage == "instead",
        )

        def commit(state: State, frame: Frame) -> int:
            if replaces:
                state.stack[-2][POSITION] = REPLACED
            if state.tracer is not None:
                state.tracer.fired(state, ability, frame)
            return first

        committed = self.add(self.span, commit, lambda state, frame: first)
        if self.use is None:
            self.repeat_step(START, committed)
            self.repeat_step(ACCEPTED, committed)
        else:
            self._assemble_use(assembler, self.use, committed)
        assembler.finish()

    def _assemble_use(self, assembler: statements.Assembler, use: Use, committed: int) -> None:
        def if_used(state: State, frame: Frame) -> int:
            if state.result is None:
                return END
            if use.once_per:
                turn = state.turn_number if use.once_per == "turn" else _WHOLE_GAME
                state.spent = {**state.spent, self._spent_key(frame): turn}
                state.writable.forget(SPENT)
            return committed

        used = self.add(self.span, if_used, lambda state, frame: committed)
        self.repeat_step(ACCEPTED, calls.assemble(assembler, use.call, used))
        self.put(START, menus.UseAsker(assembler.compiler, use.question, self).ask, returns)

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

    def can_be_used(self, state: State, frame: Frame) -> bool:
        if self.use is not None and self.is_spent(state, frame):
            return False
        return lookahead.is_legal(state, frame.copy(), ACCEPTED)
