"""Whether an expression could read a secret, found before play. Most cannot, and need no label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from functools import reduce
from operator import or_
from typing import Final

from interpreter.program import ir
from interpreter.program.model import Field, Modifier
from interpreter.program.operators import BY_KEY, Function, Operator
from interpreter.program.types import Type
from interpreter.runtime.compiled.program import Compiled

# What evaluation could do. A risk is a set of these bits.
READS: Final = 1  # read a secret
GIVES: Final = 2  # give a hidden thing, by its place
NAMES: Final = 4  # give a thing that may be hidden, by its name
# These are harmless in most positions: see `Secrecy.dangers`.
STORED: Final = 8  # read an open field that can name a hidden thing
LASTING: Final = 16  # meet a lasting modifier, which may have kept a secret
UNSEEN: Final = 32  # meet a modifier that works while its thing is hidden

_THINGS: Final = GIVES | NAMES
_NO_SLOTS: Final[Mapping[int, int]] = {}

# These look at what a thing is. The other operations only pass things on, or compare them.
READ_IDENTITY: Final = frozenset(
    {Operator.IS, Operator.IS_NAMED, Operator.HOLDS_NAMED, Operator.MODELS, Operator.WORDING}
    | {Function.ABILITIES, Function.FIELDS_READ, Function.COPY}
)


class Risks:
    """`hidden_keys` are those under which an ability can be at work while its thing is hidden."""

    def __init__(
        self, compiled: Compiled, can_hide: Callable[[Type], bool], hidden_keys: Container[object]
    ) -> None:
        self._compiled, self._can_hide, self._hidden_keys = compiled, can_hide, hidden_keys
        self.of_field = dict.fromkeys(compiled.program.fields, 0)  # of a thing in sight
        self._readers: dict[Field, set[Field]] = defaultdict(set)
        pending = set(self.of_field)
        while pending:
            self._reading: Field | None = (field := pending.pop())
            if (risk := self._of_definition(field)) != self.of_field[field]:
                self.of_field[field] = risk
                pending |= self._readers[field]
        self._reading = None

    def _of_definition(self, field: Field) -> int:
        compiled = self._compiled
        if compiled.open_ended:
            return READS | GIVES
        risk, key = READS if field.is_secret and not field.is_zone else 0, compiled.field_key(field)
        if field.derived:
            for formula in filter(None, (field.at_least, field.at_most, *compiled.formulas[field])):
                risk |= self.of(formula.expr)
        elif self._can_hide(field.type) and not field.is_kept_by_runtime:
            risk |= GIVES if field.is_secret else STORED
        if any(self.of(one.default) for one in field.parameters if one.default):
            risk |= READS
        for modifier in compiled.indexed.get(key, ()):
            assert isinstance(modifier, Modifier)
            risk |= (LASTING if modifier.lasting else 0) | (
                UNSEEN if key in self._hidden_keys else 0
            )
            for part in filter(None, (modifier.guard, modifier.test, modifier.amount)):
                risk |= self.of(part)
        return risk if self._can_hide(field.type) else risk & ~_THINGS

    def of(self, node: ir.Node, slots: Mapping[int, int] = _NO_SLOTS, others: int = 0) -> int:
        """`slots` says which may hold hidden things, and `others` says so for the rest."""
        match node:
            case ir.Local():
                return slots.get(node.slot, others) if self._can_hide(node.type) else 0
            case ir.Named() | ir.Op(name=Function.ALL):
                return NAMES if self._can_hide(node.type) else 0
            case ir.Can() | ir.Happened() | ir.Op(name=Function.NEARNESS):
                return READS
            case ir.Op(name=name, arguments=(ir.Gather() as keys,)) if name in BY_KEY:
                whole = self.of(keys.items, slots, others)
                inner = {**slots, keys.slot: whole & _THINGS}
                return whole | self.of(keys.each, inner, others) & ~_THINGS
            case ir.Filter() | ir.Gather():
                whole = self.of(node.items, slots, others)
                inner = {**slots, node.slot: whole & _THINGS}
                if isinstance(node, ir.Gather):
                    return whole & ~_THINGS | self.of(node.each, inner, others)
                return whole | self.of(node.condition, inner, others) & ~_THINGS
        parts = [self.of(inside, slots, others) for inside in ir.children(node)]
        risk = reduce(or_, parts, 0)
        match node:
            case ir.Read(field=field):
                if self._reading is not None:
                    self._readers[field].add(self._reading)
                is_safe = not risk & GIVES and (not risk & NAMES or self._is_printed(field))
                return risk & ~_THINGS | (0 if is_safe else READS | GIVES) | self.of_field[field]
            case ir.Op(name=Operator.CONTENTS, arguments=(zone,)):
                is_open = (
                    isinstance(zone, ir.Read) and zone.field.is_zone and not zone.field.is_secret
                )
                risk = risk & ~_THINGS | (0 if is_open else GIVES)
            case ir.Op(name=name):
                is_mixed = risk & _THINGS == _THINGS
                risk |= READS if is_mixed or (risk & GIVES and name in READ_IDENTITY) else 0
            case ir.Text():
                return risk | READS if risk & NAMES else risk
            case _:
                return risk
        return risk if self._can_hide(node.type) else risk & ~_THINGS

    def _is_printed(self, field: Field) -> bool:
        """Whether a thing's name is all that is needed to know it."""
        compiled = self._compiled
        if field.derived:
            used = (compiled.dependencies.slots(one.expr) for one in compiled.formulas[field])
            return field not in compiled.modified and not any(used)
        return not (field.is_kept_by_runtime or field.is_zone or field in compiled.assigned)
