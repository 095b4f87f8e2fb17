"""A verb, as the code of its events."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Final

from interpreter.program.ir import FIRST_LOCAL, ORIGIN
from interpreter.program.model import Definition, Hook, Part, Verb
from interpreter.runtime import abilities
from interpreter.runtime.codegen import verbs
from interpreter.runtime.codegen.script import Function, Script, lazily
from interpreter.runtime.codegen.statements import Assembler
from interpreter.runtime.codegen.steps import illegal, legal
from interpreter.runtime.modes import Mode
from interpreter.runtime.questions import ordering
from interpreter.runtime.state.data import Lazy, empty
from interpreter.runtime.traits import Ahead, needed_parameters
from interpreter.runtime.vm import builtin_verbs, events, hooks
from interpreter.runtime.vm.code import Code, scratch_slots
from interpreter.runtime.vm.stages import (
    ABORT,
    BATCH_FIRST,
    BODY,
    CLOSE,
    EVENT_SLOTS,
    IN_BATCH,
    PARTING,
    QUEUE,
    REASONS,
    RUN_AFTER,
    STAGES,
    STAMP,
)

if TYPE_CHECKING:
    from interpreter.runtime.compiled import Compiled

    ByModel = Lazy[Definition | None, tuple[abilities.AbilityCode, ...]]

_TALL: Final = 12  # a shorter chain of calls need not watch the depth of the stack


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
        self.action = builtin_verbs.ACTIONS.get(verb.name) if verb.is_builtin else None
        self.needed = tuple(FIRST_LOCAL + at for at in needed_parameters(verb))
        self.traits = traits = compiled.traits[verb]
        self.is_plain, self.is_tall = traits.is_plain, traits.height > _TALL
        self.changes_at_once = traits.ahead is Ahead.CHANGE
        self.blank[self.result_slot] = empty(verb.result) if verb.result else True
        self.blank[QUEUE] = self.blank[PARTING] = self.blank[REASONS] = ()
        self.blank[STAMP] = self.blank[IN_BATCH] = 0
        self.parts: ByModel = Lazy(self._parts_of)
        self.resolvers: Lazy[Definition | None, Function] = Lazy(self._resolver_of)
        self.own = [self._own_hooks(stage) for stage in range(len(STAGES))]
        # Not if any ability could hook it: the event itself may bring that ability into play.
        self.is_quick = self.action is not None and not (
            verb.name == "win" or self.is_recalled or verb in compiled.hooked
        )
        self.makers = self._entrances(verbs.making)
        self.starts = self._entrances(verbs.starting)
        self.tries = self._entrances(verbs.trying)
        self.glances_at = self._entrances(partial(verbs.trying, mode=Mode.GLANCE))
        self.batch = Code(compiled, f'in a batch of "{verb.name}"', verb.span, BATCH_FIRST)
        for batch_step in events.BATCH_STEPS:
            self.batch.add_by_hand(verb.span, batch_step)
        self.add(verb.span, partial(verbs.open_, self), legal)
        for run in events.OPENING_STEPS:
            self.add_by_hand(verb.span, run)
        self.add(verb.span, partial(verbs.close, self))
        self.add_by_hand(verb.span, events.run_after)
        self.add(verb.span, verbs.abort, illegal)
        self.add(verb.span, partial(verbs.act, self))
        if verb.ordered_by is not None:
            asker = ordering.OrderAsker(compiled.compiler, verb.ordered_by)
            self.put_by_hand(RUN_AFTER, asker.run)

    @cached_property
    def weight(self) -> int:
        """The steps that one event is charged."""
        return self.compiled.traits.event_weight(self.declared)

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

    def _resolver_of(self, model: Definition | None) -> Function:
        """It takes what `hooks.run_parts` does."""
        parts = self.parts[model]
        return parts[0].resolving if len(parts) == 1 else hooks.run_parts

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
