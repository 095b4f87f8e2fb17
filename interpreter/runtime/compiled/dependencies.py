"""What an expression can depend on: slots of its frame, and sources in the state.

A source is a column, a key of the index of abilities, a verb's past, or ANYTHING.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Final

from interpreter.program import ir
from interpreter.program.ir import YOU
from interpreter.program.model import Ability, Field, Hook, Modifier
from interpreter.program.operators import ABOUT_QUESTIONS, Function, Operator
from interpreter.program.types import Kind, fits
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, column_of
from interpreter.runtime.compiled.usage import Usage, source_of_key
from interpreter.runtime.data import Lazy

ANYTHING: Final = -1

Sources = frozenset[int]
_Direct = tuple[set[int], set[Field]]
_UNPREDICTABLE: Final = (
    Function.SEES,
    *ABOUT_QUESTIONS,
    Function.HEARD,
    Function.BOARD,
    Function.GAME_OVER,
    Function.NEARNESS,
)


def _is_alike(one: ir.Read, other: ir.Expr) -> bool:
    """Whether both read the same field of the same local."""
    match one.subject, other:
        case ir.Local(slot=slot), ir.Read(subject=ir.Local() as subject, field=field):
            return field is one.field and subject.slot == slot
    return False


class Dependencies:
    def __init__(self, usage: Usage) -> None:
        self._usage, self._layout = usage, usage.layout
        self._controller = usage.program.fields.first("controller")
        self._silenced = usage.program.fields.first("silenced")
        self._direct: Lazy[Field, _Direct] = Lazy(self._read_by_field)
        self._uses_you: dict[Field, bool] = {}
        for field in usage.program.fields:
            self._find_if_uses_you(field)

    def slots(self, node: ir.Node) -> set[int]:
        """The slots that it reads and does not itself fill."""
        match node:
            case ir.Local():
                return {node.slot}
            case ir.Read():
                parts = self._slots_of_all((node.subject, node.last_known, *node.arguments))
                if node.subject is None and self.uses_you(node.field):
                    parts |= self.slots(node.you) if node.you else {YOU}
                return parts
            case ir.Filter():
                return self.slots(node.items) | (self.slots(node.condition) - {node.slot})
            case ir.Gather():
                return self.slots(node.items) | (self.slots(node.each) - {node.slot})
            case ir.Pattern():
                event = range(node.base, node.base + node.verb.event_width)
                return self._slots_of_all((node.test,)).difference(event)
        return self._slots_of_all(ir.children(node))

    def _slots_of_all(self, nodes: Iterable[ir.Node | None]) -> set[int]:
        return {slot for node in nodes if node is not None for slot in self.slots(node)}

    def uses_you(self, field: Field) -> bool:
        return self._uses_you[field]

    def _find_if_uses_you(self, field: Field) -> None:
        """The values that it reads are settled first, as a chain of them can be very long."""
        known, pending = self._uses_you, [(field, False)]
        while pending:
            one, is_ready = pending.pop()
            if is_ready:
                known[one] = YOU in self._slots_of_all(self._expressions_of(one))
            elif one not in known:
                known[one] = True  # for a value that reads itself
                pending.append((one, True))
                for node in ir.walk(*self._expressions_of(one)):
                    if isinstance(node, ir.Read) and node.subject is None:
                        pending.append((node.field, False))

    def of_expression(self, expr: ir.Expr) -> Sources:
        return self._closure(self._read_by((expr,)))

    def of_field(self, field: Field) -> Sources:
        return self._closure((set(), {field}))

    def of_applying(self, ability: Ability) -> Sources:
        """What decides whether it applies, if it is at work and has a player of its own."""
        tested = (ability.guard, ability.pattern) if isinstance(ability, Hook) else None
        sources, fields = self._read_by_ability(ability, tested or ability.contents())
        keys = [self._usage.rule_keys[name] for name in ability.rules]
        own_key = self._usage.key_of(ability)
        if own_key is not None:
            sources.add(source_of_key(own_key))
        found = self._closure((sources, fields))
        return found.union(*(self._closure(self._read_by_key(key)) for key in keys))

    def may_read_target(self, modifier: Modifier) -> bool:
        """Whether applying it could read the field that it changes, however indirectly."""
        sources = self._closure(self._read_by_ability(modifier, modifier.contents()))
        return ANYTHING in sources or column_of(modifier.field) in sources

    def _closure(self, direct: _Direct) -> Sources:
        sources, seen = {MODEL, LINEAGE, *direct[0]}, set(direct[1])
        pending = list(seen)
        while pending:
            more_sources, fields = self._direct[pending.pop()]
            sources |= more_sources
            pending += fields - seen
            seen |= fields
        return frozenset(sources)

    def _expressions_of(self, field: Field) -> list[ir.Expr | None]:
        formulas = [field.at_least, field.at_most]
        formulas += self._usage.formulas[field] if field.derived else ()
        defaults = [parameter.default for parameter in field.parameters]
        return [formula.expr for formula in formulas if formula] + defaults

    def _read_by(self, roots: Iterable[ir.Node | None]) -> _Direct:
        sources: set[int] = set()
        fields: set[Field] = set()
        accounted: Counter[ir.Node] = Counter()  # one node can stand in several places
        for node in ir.walk(*roots):
            match node:
                case ir.Op(name=Operator.IS | Operator.IF) if held := self._held_by_kind(node):
                    accounted.update(held[0])
                    sources.update(held[1])
                case ir.Read() if accounted[node]:
                    accounted[node] -= 1
                case ir.Read():
                    fields.add(node.field)
                    sources.update([self._layout.holder] if node.last_known else ())
                case ir.Happened() if node in self._usage.asked_beforehand:
                    sources.add(ANYTHING)
                case ir.Happened():
                    verbs = [one.verb.index for one in (node.pattern, node.since) if one]
                    sources.update(map(self._usage.history_source, verbs))
                case ir.Can():
                    sources.add(ANYTHING)
                case ir.Op(name=Operator.CONTENTS, arguments=(zone,)):
                    if not (isinstance(zone, ir.Read) and zone.field.is_zone):
                        sources.update(self._layout.zones)
                case ir.Op() if node.name in _UNPREDICTABLE:
                    sources.add(ANYTHING)
        return sources, fields

    def _held_by_kind(self, op: ir.Op) -> tuple[list[ir.Expr], list[int]] | None:
        """`holder is KIND` changes only with that kind's zones, as does `holder` under its `if`.

        Gives those readings of `holder`, and the zones. Every move changes some thing's holder.
        """
        match op.arguments[0] if op.name is Operator.IF else op:
            case ir.Op(
                name=Operator.IS, arguments=(ir.Read() as tested, ir.Const(value=Kind() as kind))
            ):
                pass
            case _:
                return None
        is_holder = column_of(tested.field) == self._layout.holder
        if not is_holder or tested.field in self._usage.modified or kind in self._usage.recast_as:
            return None
        zones = self._layout.zones.items()
        related = [at for at, zone in zones if fits(zone.kind, kind)]
        if op.name is Operator.IS:
            return [tested], related
        return [op.arguments[1]] if _is_alike(tested, op.arguments[1]) else [], related

    def _read_by_field(self, field: Field) -> _Direct:
        sources, fields = self._read_by(self._expressions_of(field))
        sources.add(column_of(field))
        if not field.is_global and self.uses_you(field):
            fields.add(self._controller)
        if field is self._controller:
            sources.add(self._layout.owner)
        if field in self._usage.modified:
            more_sources, more_fields = self._read_by_key(self._usage.field_key(field))
            return sources | more_sources, fields | more_fields
        return sources, fields

    def _read_by_key(self, key: int) -> _Direct:
        sources: set[int] = set()
        fields: set[Field] = set()
        keys, seen = [key], {key}
        while keys:
            key = keys.pop()
            sources.add(source_of_key(key))
            for ability in self._usage.indexed.get(key, ()):
                more_sources, more_fields = self._read_by_ability(ability, ability.contents())
                sources |= more_sources
                fields |= more_fields
                if self._usage.is_for_actor(ability) and self._names_you(ability):
                    sources.add(self._layout.active)  # it stands in where there is no owner
                rule_keys = {self._usage.rule_keys[name] for name in ability.rules}
                keys += rule_keys - seen
                seen |= rule_keys
        return sources, fields

    def _read_by_ability(self, ability: Ability, parts: Iterable[ir.Node | None]) -> _Direct:
        sources, fields = self._read_by(parts)
        if self._usage.can_be_silenced(ability):
            fields.add(self._silenced)
        if self._names_you(ability) and not self._usage.follows_owner(ability):
            more_sources, more_fields = self._read_by_controller(ability)
            return sources | more_sources, fields | more_fields
        return sources, fields

    def _read_by_controller(self, ability: Ability) -> _Direct:
        """Of the one formula that its things have, if they do."""
        home = ability.home
        formula = self._usage.common_formula["controller", home] if home else None
        is_known = formula is not None and self._controller not in self._usage.modified
        if formula is None or not is_known or YOU in self.slots(formula.expr):
            return set(), {self._controller}
        return self._read_by((formula.expr,))

    def needs_you(self, ability: Ability) -> bool:
        """Whether it reads `you`, beyond handing that on to the verbs that it does."""
        nodes = list(ir.walk(*ability.contents()))
        handed = Counter(
            one.you for one in nodes if isinstance(one, ir.Call | ir.Read | ir.Lasting)
        )
        uses = Counter(one for one in nodes if isinstance(one, ir.Local) and one.slot == YOU)
        reads = (one for one in nodes if isinstance(one, ir.Read) and one.subject is None)
        return any(count > handed[one] for one, count in uses.items()) or any(
            YOU in self.slots(one) for one in reads
        )

    def _names_you(self, ability: Ability) -> bool:
        return not ability.lasting and YOU in self._slots_of_all(ability.contents())
