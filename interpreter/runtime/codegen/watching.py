"""Writing an event's first look for its hooks, which nearly always finds none."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from interpreter.program import ir
from interpreter.program.ir import ORIGIN, THIS, YOU
from interpreter.program.model import Ability, Hook
from interpreter.program.types import TRUTH
from interpreter.runtime import idling
from interpreter.runtime.codegen import readings
from interpreter.runtime.codegen.expressions import Writer
from interpreter.runtime.codegen.frames import FrameWriter
from interpreter.runtime.codegen.lengths import FEW_ITEMS, has_few_entries
from interpreter.runtime.codegen.weights import is_brief
from interpreter.runtime.state.data import NOTHING
from interpreter.runtime.state.layout import MODEL

if TYPE_CHECKING:
    from interpreter.runtime.abilities import AbilityCode
    from interpreter.runtime.verbs import VerbCode

_MOST_IN_PLACE: Final = 3
_MOST_COMPARED: Final = 30


def if_hooked(
    out: FrameWriter,
    verb: VerbCode,
    stage: int,
    then: Callable[[str], None],
    if_found: Callable[[str, str], None] | None = None,
) -> None:
    """Run what `then` writes, given the event, if some hook of the stage may apply.

    Those lines must look for themselves: this only saves them the trouble, nearly always.
    `if_found` is for a hook that is known to apply. It is given the event and the hook's frame.
    """
    key, actor = verb.key + stage, out.slot(verb.you_slot)
    for slot, own_hooks in verb.own[stage]:
        with out.under(f"if {out.name(own_hooks)}[columns[{MODEL}][{out.slot(slot)}]]"):
            then(out.event())
    if not out.compiled.has_key(key):
        return
    indexed = out.compiled.reads.indexed[key]
    standing = [one for one in indexed if one.home is None and not one.lasting]
    tests = [_standing_test(out.compiled.abilities[one]) for one in standing[: _MOST_IN_PLACE + 1]]
    if len(tests) > _MOST_IN_PLACE or not all(map(is_brief, tests)):
        standing = []
    if len(standing) < len(indexed) or out.compiled.open_ended:
        has_others = f"len(live[{key}]) > {len(standing)}" if standing else f"live[{key}]"
        with out.when(has_others), _each_that_applies(out, key, actor) as (event, found):
            if if_found:
                if_found(event, found)
            else:
                then(event)
                out.line("break")
    # The game's own rules are always at work, so their tests can stand here.
    for hook, test in zip(standing, tests, strict=False):
        assert isinstance(hook, Hook)
        is_for_log = idling.only_marks_moments(hook)
        if is_for_log and not out.compiled.is_watched:
            continue
        width = range(verb.declared.event_width)
        slots = {hook.pattern.base + at: out.slot(ORIGIN + at) for at in width}
        slots |= {THIS: out.name(NOTHING), YOU: actor, ORIGIN: out.name(NOTHING)}
        is_heard = "state.keeps_log and " if is_for_log else ""
        with out.under(f"if {is_heard}not state.muted"):
            with out.binding(slots):
                applies = out.test(test)
            with out.when(applies):
                then(out.event())


@contextmanager
def _each_that_applies(out: FrameWriter, key: int, actor: str) -> Iterator[tuple[str, str]]:
    """Gives the names of the event and of the hook's frame."""
    entries, entry = f"live[{key}]", out.temporary()
    slot = _slot_of_owner(out, out.compiled.reads.indexed[key])
    if slot is None:
        event, entries = out.event(), f"() if state.muted else {entries}"
    elif not has_few_entries(out.compiled, key):
        out.line(f"if len({entries}) > {FEW_ITEMS}: state.spend(len({entries}) >> 2)")
    with out.under(f"for {entry} in {entries}"):
        if slot is not None:
            owner = readings.owner_of(out, f"{entry}[1]")
            out.line(f"if ({owner} or {actor}) is not {out.slot(slot)}: continue")
        if _can_be_used_up(out.compiled.reads.indexed[key]):
            out.line(f"if {entry}[0].is_spent_for_good(state, {entry}[1]): continue")
        if slot is not None:
            out.line("if state.muted: break")
            event = out.event()
        applying = out.temporary(f"{entry}[0].applying")  # calling an attribute is slow
        found = out.temporary(f"{applying}(state, {entry}, {event}, {actor})")
        with out.under(f"if {found}"):
            yield event, found


def _can_be_used_up(abilities: list[Ability]) -> bool:
    """Then some may be passed over, unless merely meeting one would end its effect."""
    hooks = [one for one in abilities[: _MOST_COMPARED + 1] if isinstance(one, Hook)]
    if len(hooks) > _MOST_COMPARED or any(hook.fires_once and hook.use for hook in hooks):
        return False
    return any(hook.use and hook.use.once_per == "game" for hook in hooks)


def _slot_of_owner(out: Writer, hooks: list[Ability]) -> int | None:
    """The event's slot that must hold a hook's own player, if that is so for them all."""
    slots: set[int | None] = set()
    for hook in hooks[: _MOST_COMPARED + 1]:
        assert isinstance(hook, Hook)
        is_owned = not hook.lasting and out.compiled.follows_owner(hook)
        found = (_compared_with_you(test) for test in ir.conjuncts(hook.pattern.test))
        slot = next((at for at in found if at >= hook.pattern.base), None) if is_owned else None
        slots.add(slot and slot - hook.pattern.base + ORIGIN)
    is_agreed = len(slots) == 1 and len(hooks) <= _MOST_COMPARED and not out.compiled.open_ended
    return slots.pop() if is_agreed else None


def _compared_with_you(test: ir.Expr) -> int:
    """The slot, or else 0."""
    match test:
        case ir.Op(name="==", arguments=(ir.Local(slot=ir.YOU), ir.Local(slot=slot))):
            return slot
    return 0


def _standing_test(code: AbilityCode) -> ir.Expr:
    return code.test or ir.Const(code.span, TRUTH, True)
