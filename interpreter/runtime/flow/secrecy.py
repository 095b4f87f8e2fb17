"""What a program can keep secret, found before play."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Any

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Modifier, Verb
from interpreter.program.types import Kind, ListOf, Type, ZoneOf, fits
from interpreter.runtime.compiled.layout import ANYWHERE, ZONE, belongs_to_game, column_of
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.usage import source_of_key
from interpreter.runtime.data import COMPILING, Lazy, things_in
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.risk import GIVES, LASTING, READS, STORED, UNSEEN, Risks
from interpreter.runtime.flow.sightings import Sightings
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.memo import EMPTY


class Secrecy:
    """`may_be_secret` holds for an expression that can have a label when its slots have none."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled, layout = compiled, compiled.layout
        zones = (layout.zones[at].type for at in layout.secret)
        held = {zone.item for zone in zones if isinstance(zone, ZoneOf)}
        self._hideable = {one for one in compiled.program.kinds if any(fits(one, k) for k in held)}
        # By key or by verb, the abilities that can be at work while their thing is hidden.
        self.hidden_abilities: dict[object, list[tuple[Definition, Ability]]] = defaultdict(list)
        for model in compiled.program.definitions:
            if model.copies and self.can_hide(model.kind):
                for ability in model.abilities:
                    if self.secret_zones_of(model, ability):
                        self.hidden_abilities[compiled.key_of(ability)].append((model, ability))
        self.risks = risks = Risks(compiled, self.can_hide, self.hidden_abilities)
        self.may_be_secret: Lazy[ir.Node, bool] = Lazy(
            lambda node: bool(risks.of(node, others=GIVES) & ~GIVES)
        )
        # An expression's risk while no slot of its holds a secret, and those slots.
        self.usual_risk: Lazy[ir.Expr, tuple[int, tuple[int, ...]]] = Lazy(
            lambda expr: (risks.of(expr) & ~GIVES, tuple(self.slots[expr]))
        )
        fields = layout.stored.items()
        self._naming = [at for at, field in fields if risks.of_field[field] & STORED]
        modifiers = [one for one in compiled.program.abilities if isinstance(one, Modifier)]
        self._lasting_keys = {compiled.field_key(one.field) for one in modifiers if one.lasting}
        self._unseen_modifiers = tuple(
            copy
            for hidden in self.hidden_abilities.values()
            for model, ability in hidden
            if isinstance(ability, Modifier)
            for copy in layout.copies[model]
        )
        sources = frozenset({ZONE, *self._naming, *map(source_of_key, self._lasting_keys)})
        self._dangers_table = compiled.memo.table_for(Secrecy, sources)
        self.printed: list[list[Any]] = []
        self._pools: dict[Definition, object] = {}
        self.lookalikes = Lazy(self._lookalikes)
        self.is_on_back: Lazy[tuple[Field, Definition, int], bool] = Lazy(self._is_on_back)
        verbs = compiled.program.verbs
        board = [one for one in verbs if one.is_builtin and one.name.startswith("board_")]
        self.drawing = self._with_callers(board)
        # Those that can change something that everyone sees.
        self.acting = self._with_callers(
            [one for one in verbs if (one.is_builtin and one not in board) or _assigns(one)]
        )
        # Whether an ability's `you` is its thing's owner, so that with no owner it does nothing.
        self.is_for_owner: Lazy[Ability, bool] = Lazy(
            lambda ability: (
                compiled.follows_owner(ability)
                and compiled.dependencies.needs_you(ability)
                and not compiled.is_for_actor(ability)
            )
        )
        self.slots = Lazy(compiled.dependencies.slots)
        self.evaluators = Lazy(compiled.evaluator)

    def _with_callers(self, verbs: list[Verb]) -> set[Verb]:
        callers: dict[Verb, set[Verb]] = defaultdict(set)
        for verb in self.compiled.program.verbs:
            for call in ir.calls_in(verb.body):
                callers[call.verb].add(verb)
        pending, found = list(verbs), set(verbs)
        for verb in pending:  # it grows as it is read
            pending += (more := callers[verb] - found)
            found |= more
        return found

    def dangers(self, state: State) -> int:
        """The risks that are real in this position."""
        table = self._dangers_table
        if table is not None and (kept := state.tables[table]) is not EMPTY:
            return kept  # type: ignore[return-value]
        zones, secret, blanked = state.columns[ZONE], self.compiled.layout.secret, state.blanked

        def has_hidden(value: object) -> bool:
            return any(
                zones[one] in secret or one in state.boxed or one in blanked
                for one in things_in(value)
            )

        found = READS | (UNSEEN if has_hidden(self._unseen_modifiers) else 0)
        if has_hidden(
            tuple([one for at in self._naming for one in filter(None, state.columns[at])])
        ):
            found |= STORED
        for entry in (entry for key in self._lasting_keys for entry in state.live[key]):
            if entry.captured and (entry.captured[ir.LABELS] or has_hidden(entry.captured)):
                found |= LASTING
        if table is not None:
            state.keep(table, found)
        return found

    @cached_property
    def sightings(self) -> Sightings:
        program = self.compiled.program
        return Sightings(getattr(one, "body", ()) for one in (*program.abilities, *program.verbs))

    def can_hide(self, type_: Type) -> bool:
        item = type_.item if isinstance(type_, ListOf) else type_
        return type(item) is Kind and item in self._hideable

    def is_about_open_places(self, tested: ir.Expr, kind: ir.Expr) -> bool:
        """`holder is KIND` fails for every hidden thing, if that kind has no secret zone."""
        layout = self.compiled.layout
        if not (isinstance(tested, ir.Read) and column_of(tested.field) == layout.holder):
            return False
        wanted = kind.value if isinstance(kind, ir.Const) else None
        if not isinstance(wanted, Kind) or wanted in self.compiled.recast_by_rules:
            return False
        return not any(fits(layout.zones[at].kind, wanted) for at in layout.secret)

    def secret_zones_of(self, model: Definition, ability: Ability) -> list[int]:
        """Those in which an ability is at work."""
        compiled, layout = self.compiled, self.compiled.layout
        anywhere = compiled.works_in(model, ability, ANYWHERE)
        return [
            at
            for at in sorted(layout.secret)
            if fits(ZoneOf(model.kind), layout.zones[at].type)
            and (anywhere or compiled.works_in(model, ability, at))
        ]

    def note_printed(self, state: State) -> None:
        """Pools and printed values are the same in every game, but need one to be read from."""
        with COMPILING:
            if not self.printed:
                unplayed, layout = State(self.compiled, state.printed.copy()), self.compiled.layout
                models = (
                    one for one in layout.copies if one and one.copies and self.can_hide(one.kind)
                )
                for model in models:
                    try:
                        self._pools[model] = self.compiled.value("pool").of(
                            unplayed, layout.copy(model)
                        )
                    except (Fault, RecursionError):
                        self._pools[model] = None
                    unplayed.fuel = limits.STEPS
                self.printed = state.printed

    def _is_on_back(self, key: tuple[Field, Definition, int]) -> bool:
        """Whether a field is the same on all of a hidden thing's lookalikes."""
        field, compiled, models = key[0], self.compiled, self.lookalikes[key[1:]]
        if not models or any(field.kind in compiled.recast_as - one.kind.lineage for one in models):
            return False
        if field.derived:
            return (
                len({field.kind in one.kind.lineage and one.formula(field) for one in models}) == 1
            )
        at = column_of(field)
        if (
            field.is_zone
            or belongs_to_game(field)
            or any(at in compiled.assignable[m.kind] for m in models)
        ):
            return False
        return len({self.printed[at][compiled.layout.copy(one)] for one in models}) == 1

    def _lookalikes(self, key: tuple[Definition, int]) -> tuple[Definition, ...]:
        """What a thing in a zone could be taken for: all that fit there and have the same back."""
        model, zone = key[0], self.compiled.layout.zones.get(key[1])
        pool = self._pools.get(model)
        return tuple(
            one
            for one, own in self._pools.items()
            if zone is None or (fits(ZoneOf(one.kind), zone.type) and (zone.dealt or own == pool))
        )


def _assigns(verb: Verb) -> bool:
    return any(
        isinstance(one, ir.Resolve) or (isinstance(one, ir.SetField) and not one.field.is_secret)
        for one in ir.statements_in(verb.body)
    )


def secrecy_of(compiled: Compiled) -> Secrecy:
    if compiled.secrecy is None:
        with COMPILING:
            compiled.secrecy = compiled.secrecy or Secrecy(compiled)
    secrecy: Secrecy = compiled.secrecy
    return secrecy
