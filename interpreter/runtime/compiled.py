"""A program's compiled parts, shared by all its games. Each is compiled when first needed."""

from __future__ import annotations

from functools import cached_property
from typing import Final

from interpreter.program import ir
from interpreter.program.model import (
    Ability,
    Definition,
    Field,
    Formula,
    Goal,
    Hook,
    Ignore,
    Modifier,
    Part,
    Program,
    Verb,
)
from interpreter.program.types import Kind
from interpreter.runtime import abilities, values
from interpreter.runtime.codegen.dependencies import Reads, source_of_key
from interpreter.runtime.codegen.expressions import Compiler
from interpreter.runtime.codegen.phrases import Alone
from interpreter.runtime.idling import Idling
from interpreter.runtime.modes import Asking
from interpreter.runtime.state import zones
from interpreter.runtime.state.data import Lazy, Thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.layout import FIRST_FIELD, Layout, belongs_to_game, column_of
from interpreter.runtime.state.memo import Register
from interpreter.runtime.traits import Survey
from interpreter.runtime.verbs import VerbCode
from interpreter.runtime.vm.stages import DURING, MUST, STAGES

_GOAL_KEYS: Final = 2


class Compiled:
    """Abilities at work are indexed by key: a verb's stage, a field, a named rule or a goal.

    `open_ended` gives up the short cuts that rest on knowing every ability, for the sandbox.
    """

    def __init__(
        self, program: Program, asking: Asking = Asking.PAUSES, *, open_ended: bool = False
    ) -> None:
        self.program, self.asking, self.open_ended = program, asking, open_ended
        self.is_watched = asking is Asking.PAUSES  # or else by no log, test or thorough tracer
        self.layout, self.compiler = Layout(program), Compiler(self)
        self._first_field_key = len(program.verbs) * len(STAGES)
        self.goal_key = self._first_field_key + len(program.fields)
        self.shared_goal_key = self.goal_key + 1
        names = dict.fromkeys(rule.key for rule in program.named_rules)
        self.rule_keys = {name: at for at, name in enumerate(names, self.goal_key + _GOAL_KEYS)}
        self.key_count = self.goal_key + _GOAL_KEYS + len(names)

        self.modified = set(program.fields) if open_ended else set[Field]()
        self.ignored = set(names) if open_ended else set[str]()
        self.own_parameters: dict[tuple[Verb, int], set[int]] = {}
        hooks = [one for one in program.abilities if isinstance(one, Hook)]
        self.hooked = {hook.pattern.verb for hook in hooks}
        self._hooked_stages = {(hook.pattern.verb, hook.stage) for hook in hooks}
        for ability in program.abilities:
            self._survey(ability)
        self.formulas = values.formulas_by_field(program)
        self.reads, self.idling = Reads(self), Idling(self)
        sources = FIRST_FIELD + len(program.fields) - self.history_source(len(program.verbs))
        self.register = Register(self.reads, sources, is_open=not open_ended)
        self.goals_table = self.register.table_for(Goal, frozenset({source_of_key(self.goal_key)}))
        # The columns of things that the code written so far can assign to.
        self.assigned: set[int] = set()
        self.has_musts = open_ended or any(hook.stage == STAGES[MUST] for hook in hooks)

        self.verbs: Lazy[Verb, VerbCode] = Lazy(lambda verb: VerbCode(self, verb))
        self.values: Lazy[Field, values.Value] = Lazy(lambda field: values.Value(self, field))
        self.abilities: Lazy[Ability, abilities.AbilityCode] = Lazy(
            lambda ability: abilities.AbilityCode(self, ability)
        )
        self.alone: Lazy[ir.Call, Alone] = Lazy(lambda call: Alone(self, call))
        self.placed: Lazy[tuple[Definition, int], tuple[abilities.AbilityCode, ...]] = Lazy(
            lambda key: abilities.at_work_in(self, *key)
        )
        self.common_formula: Lazy[tuple[str, Definition | Kind], Formula | None] = Lazy(
            lambda key: values.common_formula(self, *key)
        )
        self.movers: Lazy[tuple[int, bool], zones.Movers] = Lazy(
            lambda key: zones.movers(self, *key)
        )
        self.fields_of: Lazy[Kind, set[int]] = Lazy(self._fields_of)
        self.sources_on: Lazy[Definition, set[int]] = Lazy(self._sources_on)

    def _sources_on(self, model: Definition) -> set[int]:
        """What is spoilt when a copy changes hands, as its abilities then have another `you`."""
        keys = [
            self.key_of(one)
            for one in model.abilities
            if not isinstance(one, Hook) or one.stage == STAGES[DURING]
        ]
        return {source_of_key(key) for key in keys if key is not None}

    def has_key(self, key: int) -> bool:
        """Whether any ability could ever be indexed under it."""
        return self.open_ended or bool(self.reads.indexed.get(key))

    def has_hooks(self, verb: Verb, stage: str) -> bool:
        """Whether it could ever, counting those that are not indexed."""
        return self.open_ended or (verb, stage) in self._hooked_stages

    @cached_property
    def traits(self) -> Survey:
        return Survey(self)

    @cached_property
    def compelling_keys(self) -> list[int | None]:
        """Of the `must`s that trying a phrase can meet. None is for one that is not indexed."""
        called = {call.verb for call in self.calls}
        hooks = (one for one in self.program.abilities if isinstance(one, Hook))
        musts = (one for one in hooks if one.stage == STAGES[MUST] and one.pattern.verb in called)
        return list(dict.fromkeys(map(self.key_of, musts)))

    @cached_property
    def working_zones(self) -> frozenset[int]:
        """Those in which some ability is at work that is not everywhere."""
        guards = filter(None, (one.guard for one in self.program.abilities))
        return self.layout.in_play.union(map(abilities.guarded_zone, guards))

    @cached_property
    def calls(self) -> list[ir.Call]:
        """Every phrase that the rules carry out."""
        program = self.program
        bodies = [one.body for one in program.verbs] + [one.body for one in program.tests]
        bodies += [one.body for one in program.abilities if isinstance(one, Hook | Part)]
        return [call for body in bodies for call in ir.calls_in(body)]

    @cached_property
    def can_create(self) -> bool:
        create = self.program.verbs.first("create")
        return self.open_ended or any(call.verb is create for call in self.calls)

    @cached_property
    def recast_as(self) -> frozenset[Kind]:
        """Every kind that a thing may come to count as."""
        program, found = self.program, set[Kind]()
        recast = program.verbs.first("recast")
        if self.open_ended or recast in self.hooked:  # a hook can change the kind
            return frozenset(program.kinds)
        for call in (call for call in self.calls if call.verb is recast):
            kind = call.arguments[1].value if isinstance(call.arguments[1], ir.Const) else None
            if not isinstance(kind, Kind):
                return frozenset(program.kinds)
            found |= kind.lineage
        return frozenset(found)

    def _fields_of(self, kind: Kind) -> set[int]:
        """The columns of every field that a thing printed as this kind can come to have."""
        return {column_of(field) for one in self.recast_as | kind.lineage for field in one.fields}

    def note_assigned(self, field: Field) -> None:
        if not belongs_to_game(field):
            self.assigned.add(column_of(field))

    def owner_of(self, state: State, source: Thing) -> Thing:
        owner: Thing = state.columns[self.layout.owner][source]
        return owner

    def follows_owner(self, ability: Ability) -> bool:
        """Whether its `you` is simply its thing's owner."""
        return ability.lasting or self._is_as_in_prelude("controller", ability.home)

    def can_be_silenced(self, ability: Ability) -> bool:
        is_immune = ability.lasting or isinstance(ability, Goal)
        return not (is_immune or self._is_as_in_prelude("silenced", ability.home))

    def _is_as_in_prelude(self, name: str, home: Definition | Kind | None) -> bool:
        """Whether a built-in value is left alone, for everything that has abilities from `home`."""
        if home is None:
            return True
        field, formula = self.program.fields.first(name), self.common_formula[name, home]
        is_own = formula is not None and formula.expr.span.source is field.span.source
        return is_own and field not in self.modified

    def _survey(self, ability: Ability) -> None:
        if isinstance(ability, Modifier):
            self.modified.add(ability.field)
        elif isinstance(ability, Ignore):
            self.ignored.add(ability.rule)
        elif isinstance(ability, Hook) and (own := abilities.own_parameter(ability)) is not None:
            key = ability.pattern.verb, STAGES.index(ability.stage)
            self.own_parameters.setdefault(key, set()).add(own)

    def builtin(self, verb: str) -> VerbCode:
        return self.verbs[self.program.verbs.first(verb)]

    def value(self, builtin_field: str) -> values.Value:
        return self.values[self.program.fields.first(builtin_field)]

    def history_source(self, verb_index: int) -> int:
        return source_of_key(self.key_count + verb_index)

    def field_key(self, field: Field) -> int:
        return self._first_field_key + field.index

    def key_of(self, ability: Ability) -> int | None:
        """None for an ability that is never looked for in the index."""
        match ability:
            case Hook() if abilities.own_parameter(ability) is None:
                return ability.pattern.verb.index * len(STAGES) + STAGES.index(ability.stage)
            case Modifier():
                return self.field_key(ability.field)
            case Goal():
                return self.shared_goal_key if ability.shares_only else self.goal_key
            case Ignore():
                return self.rule_keys[ability.rule]
        return None
