"""A verb, as the code of its events."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Final

from interpreter.check import ir
from interpreter.check.ir import FIRST_LOCAL, ORIGIN
from interpreter.check.model import Definition, Hook, Part, Verb
from interpreter.check.types import Kind, ZoneOf
from interpreter.runtime import abilities, actions, events, ordering
from interpreter.runtime.code import Code, scratch_slots
from interpreter.runtime.data import Lazy, empty
from interpreter.runtime.stages import (
    ABORT,
    BATCH_FIRST,
    BODY,
    CLOSE,
    EVENT_SLOTS,
    FORBID,
    IN_BATCH,
    MUST,
    PARTING,
    QUEUE,
    REASONS,
    RUN_AFTER,
    STAGES,
    STAMP,
)
from interpreter.runtime.writing import verbs
from interpreter.runtime.writing.script import Function, Script, lazily
from interpreter.runtime.writing.statements import Assembler
from interpreter.runtime.writing.steps import illegal
from interpreter.runtime.writing.weights import weight

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

    ByModel = Lazy[Definition | None, tuple[abilities.AbilityCode, ...]]

_SMALL: Final = 200
_CALL_WEIGHT: Final = 10


class VerbCode(Code):
    """`needed` are the slots that must not be `nothing`; `event` the run that patterns see."""

    def __init__(self, compiled: Compiled, verb: Verb) -> None:
        size = verb.size + scratch_slots(verb.body) + EVENT_SLOTS
        super().__init__(compiled, f'in "{verb.name}"', verb.span, size)
        self.verb, self.declared = verb, verb
        self.key = verb.index * len(STAGES)
        self.event, self.result_slot = slice(ORIGIN, verb.result_slot + 1), verb.result_slot
        self.you_slot = verb.you_slot
        self.is_recalled = verb.recalled or compiled.open_ended
        self.action = actions.ACTIONS.get(verb.name) if verb.is_builtin else None
        self.needed = tuple(
            slot
            for slot, parameter in enumerate(verb.parameters, FIRST_LOCAL)
            if not parameter.optional and isinstance(parameter.type, Kind | ZoneOf)
        )
        self.blank[self.result_slot] = empty(verb.result) if verb.result else True
        self.blank[QUEUE] = self.blank[PARTING] = self.blank[REASONS] = ()
        self.blank[STAMP] = self.blank[IN_BATCH] = 0
        self.parts: ByModel = Lazy(self._parts_of)
        self.own = [self._own_hooks(stage) for stage in range(len(STAGES))]
        # Not if any ability could hook it: the event itself may bring that ability into play.
        self.is_quick = self.action is not None and not (
            verb.name in actions.CHANGE_THE_STACK or self.is_recalled or verb in compiled.hooked
        )
        self.makers = self._entrances(verbs.making)
        self.starts = self._entrances(verbs.starting)
        self.tries = self._entrances(verbs.trying)
        self.batch = Code(compiled, f'in a batch of "{verb.name}"', verb.span, BATCH_FIRST)
        for batch_step in events.BATCH_STEPS:
            self.batch.add_by_hand(verb.span, batch_step)
        for run in events.OPENING_STEPS:
            self.add_by_hand(verb.span, run)
        self.add(verb.span, partial(verbs.close, self))
        self.add_by_hand(verb.span, events.run_after)
        self.add_by_hand(verb.span, events.abort, illegal)
        self.add(verb.span, partial(verbs.act, self))
        if verb.ordered_by is not None:
            asker = ordering.OrderAsker(compiled.compiler, verb.ordered_by)
            self.put_by_hand(RUN_AFTER, asker.run)

    @cached_property
    def weight(self) -> int:
        """The steps that one event is charged."""
        verb = self.declared
        defaults = [parameter.default for parameter in verb.parameters]
        return weight(*verb.body, *defaults, *(note.value for note in verb.notes))

    @cached_property
    def is_small(self) -> bool:
        """Whether it ends soon, with all that it calls, and so need not watch the limits itself."""
        pending, room = [self], _SMALL
        while pending and room > 0:
            code = pending.pop()
            room -= _CALL_WEIGHT + code.weight
            for node in ir.walk(*code.declared.body) if room > 0 else ():
                if isinstance(node, ir.Menu) and node.joins:
                    return False
                if isinstance(node, ir.Call):
                    pending.append(self.compiled.verbs[node.verb])
        return room > 0

    @cached_property
    def changes_at_once(self) -> bool:
        """Whether it is legal as soon as it has its arguments."""
        verb, has_key = self.declared, self.compiled.has_key
        if any(self.own[stage] or has_key(self.key + stage) for stage in (FORBID, MUST)):
            return False
        if self.action is not None:
            return verb.name not in actions.CHANGE_NOTHING
        return bool(verb.body) and isinstance(verb.body[0], ir.SetField)

    def assemble(self) -> None:
        if self.action is None:
            assembler = Assembler(self, self.declared.size, CLOSE, ABORT)
            self.repeat_step(BODY, assembler.block(self.declared.body, CLOSE))

    def _entrances(
        self, write: Callable[[VerbCode, verbs.Omitted], Script]
    ) -> Lazy[verbs.Omitted, Function]:
        return Lazy(lambda omitted: lazily(partial(write, self, omitted)))

    def _parts_of(self, model: Definition | None) -> tuple[abilities.AbilityCode, ...]:
        own = model.abilities if model else ()
        parts = [one for one in own if isinstance(one, Part) and one.verb is self.verb]
        return tuple(self.compiled.abilities[part] for part in parts)

    def _own_hooks(self, stage: int) -> list[tuple[int, ByModel]]:
        """For each argument that some hook says is `this`, those hooks by definition."""

        def table(parameter: int) -> ByModel:
            return Lazy(
                lambda model: tuple(
                    self.compiled.abilities[hook]
                    for hook in (model.abilities if model else ())
                    if isinstance(hook, Hook)
                    and (hook.pattern.verb, hook.stage) == (self.verb, STAGES[stage])
                    and abilities.own_parameter(hook) == parameter
                )
            )

        parameters = self.compiled.own_parameters.get((self.declared, stage), ())
        return [(FIRST_LOCAL + at, table(at)) for at in sorted(parameters)]
