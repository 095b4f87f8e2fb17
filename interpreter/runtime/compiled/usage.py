"""What a program's rules use, found before play, and the keys of the index of abilities."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Final

from interpreter.program import ir
from interpreter.program.costs import is_payment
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
from interpreter.program.operators import Operator
from interpreter.program.types import Kind
from interpreter.runtime.compiled.layout import ANYWHERE, Layout, belongs_to_game, column_of
from interpreter.runtime.compiled.stages import DURING, ESSENTIAL, STAGES
from interpreter.runtime.data import Lazy

_GOAL_KEYS: Final = 2


def own_parameter(hook: Hook) -> int | None:
    """A hook that names `this` is found through that argument, not through the index."""
    return None if hook.lasting else hook.pattern.own_parameter


def guarded_zone(guard: ir.Expr) -> int:
    """The zone that `while this in ZONE` needs, so that it costs nothing elsewhere."""
    match ir.conjuncts(guard)[0]:
        case ir.Op(
            name=Operator.IN,
            arguments=(
                ir.Local(slot=ir.THIS),
                ir.Op(name=Operator.CONTENTS, arguments=(ir.Read() as zone,)),
            ),
        ) if zone.field.is_zone:
            return column_of(zone.field)
    return ANYWHERE


def source_of_key(key: int) -> int:
    """What memo tables know a key by. The other sources are columns, which count up from 0."""
    return -2 - key


class Usage:
    """Abilities at work are indexed by key: a verb's stage, a field, a named rule or a goal.

    An `open_ended` program can gain abilities in the sandbox, so anything may be used.
    """

    def __init__(self, program: Program, *, open_ended: bool) -> None:
        self.program, self.open_ended, self.layout = program, open_ended, Layout(program)
        self._first_field_key = len(program.verbs) * len(STAGES)
        self.goal_key = self._first_field_key + len(program.fields)
        self.shared_goal_key = self.goal_key + 1
        names = dict.fromkeys(rule.key for rule in program.named_rules)
        self.rule_keys = {name: at for at, name in enumerate(names, self.goal_key + _GOAL_KEYS)}
        self.key_count = self.goal_key + _GOAL_KEYS + len(names)

        self.modified = set(program.fields) if open_ended else set[Field]()
        self.ignored = set(names) if open_ended else set[str]()
        self.own_parameters: dict[tuple[Verb, int], set[int]] = {}
        self.indexed: dict[int | None, list[Ability]] = defaultdict(list)
        self.hooks_on: dict[Verb, list[Hook]] = {}
        self._hooked: dict[Verb, set[int]] = {}
        for ability in program.abilities:
            self._note(ability)
        self.payments = set(filter(is_payment, program.verbs))
        marked = (verb for verb, stages in self._hooked.items() if ESSENTIAL in stages)
        self.cost_verbs = self.payments.union(marked)
        guards = filter(None, (one.guard for one in program.abilities))
        # The zones in which some ability is at work that is not at work everywhere.
        self.working_zones = self.layout.in_play.union(map(guarded_zone, guards))

        bodies = [one.body for one in program.verbs] + [one.body for one in program.tests]
        bodies += [one.body for one in program.abilities if isinstance(one, Hook | Part)]
        self.statements = [one for body in bodies for one in ir.statements_in(body)]
        calls = [call for body in bodies for call in ir.calls_in(body)]
        self.recast_by_rules = self._kinds_recast_as(calls)
        self.recast_as = frozenset(program.kinds) if open_ended else self.recast_by_rules
        assigned = {one.field for one in self.statements if isinstance(one, ir.SetField)}
        self.assigned = set(program.fields) if open_ended else assigned

        self.formulas: dict[Field, set[Formula]] = {
            field: set(field.defaults.values()) for field in program.fields
        }
        for definition in program.definitions:
            for field, formula in definition.settings.items():
                self.formulas[field].add(formula)
        self.asked_beforehand = self._asked_beforehand()
        self.common_formula = Lazy(self._common_formula)
        self.assignable = Lazy(self._assignable)
        self.sources_on = Lazy(self._sources_on)

    def _note(self, ability: Ability) -> None:
        self.indexed[self.key_of(ability)].append(ability)
        if isinstance(ability, Modifier):
            self.modified.add(ability.field)
        elif isinstance(ability, Ignore):
            self.ignored.add(ability.rule)
        elif isinstance(ability, Hook):
            verb, stage = ability.pattern.verb, STAGES.index(ability.stage)
            self._hooked.setdefault(verb, set()).add(stage)
            self.hooks_on.setdefault(verb, []).append(ability)
            if (own := own_parameter(ability)) is not None:
                self.own_parameters.setdefault((verb, stage), set()).add(own)

    def key_of(self, ability: Ability) -> int | None:
        """None for an ability that is never looked for in the index."""
        match ability:
            case Hook() if own_parameter(ability) is None:
                return ability.pattern.verb.index * len(STAGES) + STAGES.index(ability.stage)
            case Modifier():
                return self.field_key(ability.field)
            case Goal():
                return self.shared_goal_key if ability.shares_only else self.goal_key
            case Ignore():
                return self.rule_keys[ability.rule]
        return None

    def field_key(self, field: Field) -> int:
        return self._first_field_key + field.index

    def history_source(self, verb_index: int) -> int:
        return source_of_key(self.key_count + verb_index)

    def has_hooks(self, verb: Verb, *stages: int) -> bool:
        """Whether it could ever have a hook at one of these stages or, given none, at any."""
        hooked = self._hooked.get(verb, set())
        return self.open_ended or bool(hooked.intersection(stages) if stages else hooked)

    def works_in(self, model: Definition, ability: Ability, zone: int) -> bool:
        """Whether it is indexed while its thing is in that zone, or else if it works ANYWHERE."""
        if self.key_of(ability) is None:
            return False
        if model is self.program.game or model is self.program.player:
            return zone == ANYWHERE
        if ability.guard is None:
            return zone in self.layout.in_play
        return zone == guarded_zone(ability.guard)

    def _asked_beforehand(self) -> set[ir.Node]:
        """Each `happened` that decides a modifier, a `forbid` or a `must`.

        It leaves out the event that is reading it, so that play agrees with looking ahead.
        """
        pending = [
            part
            for one in self.program.abilities
            if isinstance(one, Modifier)
            or (isinstance(one, Hook) and one.stage in ("forbid", "must"))
            for part in one.contents()
        ]
        found, read = set[ir.Node](), set[Field]()
        while pending:
            for node in ir.walk(pending.pop()):
                if isinstance(node, ir.Happened):
                    found.add(node)
                elif isinstance(node, ir.Read) and node.field.derived and node.field not in read:
                    read.add(node.field)
                    pending += [formula.expr for formula in self.formulas[node.field]]
        return found

    def _kinds_recast_as(self, calls: list[ir.Call]) -> frozenset[Kind]:
        recast, found = self.program.verbs.first("recast"), set[Kind]()
        if self._hooked.get(recast):  # a hook can change the kind
            return frozenset(self.program.kinds)
        for call in (call for call in calls if call.verb is recast):
            kind = call.arguments[1].value if isinstance(call.arguments[1], ir.Const) else None
            if not isinstance(kind, Kind):
                return frozenset(self.program.kinds)
            found |= kind.lineage
        return frozenset(found)

    def _assignable(self, kind: Kind) -> list[int]:
        """The columns that rules can change, of a thing that is printed as this kind."""
        fields = (
            field
            for one in self.recast_as | kind.lineage
            for field in self.program.declared_on.get(one, ())
        )
        own = {
            column_of(one) for one in fields if one in self.assigned and not belongs_to_game(one)
        }
        return sorted(own.intersection(self.layout.settable))

    def _sources_on(self, model: Definition) -> set[int]:
        """What is stale when a copy changes hands, as its abilities then have another `you`."""
        read = (
            one
            for one in model.abilities
            if not isinstance(one, Hook) or one.stage == STAGES[DURING]
        )
        return {source_of_key(key) for key in map(self.key_of, read) if key is not None}

    @cached_property
    def _heirs(self) -> dict[Definition, set[Definition]]:
        """Each thing with abilities, and those that have them too by being `like` it."""
        found: dict[Definition, set[Definition]] = {}
        for model in self.program.definitions:
            for home in (ability.home for ability in model.abilities):
                if isinstance(home, Definition):
                    found.setdefault(home, {home}).add(model)
        return found

    def _common_formula(self, key: tuple[str, Definition | Kind]) -> Formula | None:
        """Of a built-in value, if it is the same for every thing that has abilities from a home."""
        field, home, program = self.program.fields.first(key[0]), key[1], self.program
        if isinstance(home, Definition):
            models = self._heirs.get(home, {home})
        else:
            every = filter(None, [program.player, *program.definitions])
            models = {model for model in every if home in model.kind.lineage}
        formulas = {model.formula(field) for model in models}
        return None if len(formulas) > 1 else next(iter(formulas), field.default)

    def follows_owner(self, ability: Ability) -> bool:
        """Whether its `you` is simply its thing's owner."""
        return ability.lasting or self._is_as_in_prelude("controller", ability.home)

    def is_for_actor(self, ability: Ability) -> bool:
        """Whether its `you` is whoever is acting, when its thing has no controller.

        That is so for the game's own rules, and for what runs because the thing is being handled.
        """
        home, game = ability.home, self.program.game
        is_games_own = home is None or home is game or (game is not None and home is game.kind)
        return is_games_own or self.key_of(ability) is None

    def hooks_for_last_holder(self, model: Definition) -> list[Hook]:
        """Its `after` hooks about itself whose `you` or silence may change as it leaves play."""
        hooks = (one for one in model.abilities if isinstance(one, Hook) and one.stage == "after")
        own = (one for one in hooks if own_parameter(one) is not None)
        return [one for one in own if self.follows_owner(one) or self.can_be_silenced(one)]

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
