"""What statements could read and write, through every verb that they call."""

from __future__ import annotations

from typing import Final

from interpreter.program import ir
from interpreter.program.model import Definition, Modifier, Part, Verb
from interpreter.program.types import TEXT, comparable, item_of
from interpreter.runtime.compiled.dependencies import ANYTHING, Sources
from interpreter.runtime.compiled.layout import column_of
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.compiled.stages import FORBID, STAGES
from interpreter.runtime.compiled.usage import source_of_key

_MOST_VERBS: Final = 200  # that are followed from one statement
_HARMLESS: Final = ("show", "roll", "draw_lot", "use", "private_moment", "already_done")
_MOVING: Final = ("put", "shuffle")


def reached(compiled: Compiled, block: ir.Block, *, with_hooks: bool) -> list[ir.Node] | None:
    """Every node that could run, or None if there are too many to follow."""
    found, seen, pending = [], set[Verb](), list[ir.Node](block)
    while pending:
        node = pending.pop()
        if isinstance(node, ir.Say) or (isinstance(node, ir.SetLocal) and node.value.type is TEXT):
            continue  # wording decides nothing
        found.append(node)
        pending += ir.children(node)
        if isinstance(node, ir.Call) and node.verb not in seen:
            seen.add(verb := node.verb)
            if len(seen) > _MOST_VERBS:
                return None
            pending += [*verb.body, *(one.default for one in verb.parameters if one.default)]
            for hook in compiled.hooks_on.get(verb, ()) if with_hooks else ():
                pending += hook.body
    return found


def reads(compiled: Compiled, block: ir.Block) -> Sources:
    nodes, found = reached(compiled, block, with_hooks=False), set[int]()
    if nodes is None:
        return frozenset({ANYTHING})
    for node in nodes:
        match node:
            case ir.Read():
                found |= compiled.dependencies.of_field(node.field)
            case ir.Resolve() | ir.Happened():
                found.add(ANYTHING)
    return frozenset(found)


def read_by_bans(compiled: Compiled, block: ir.Block) -> Sources:
    nodes = reached(compiled, block, with_hooks=False) or ()
    verbs = {node.verb for node in nodes if isinstance(node, ir.Call)}
    hooks = (hook for verb in verbs for hook in compiled.hooks_on.get(verb, ()))
    bans = [hook for hook in hooks if hook.stage == STAGES[FORBID]]
    return frozenset().union(*map(compiled.dependencies.of_applying, bans))


def writes(compiled: Compiled, statement: ir.Statement) -> Sources:
    nodes, layout = reached(compiled, (statement,), with_hooks=True), compiled.layout
    if nodes is None:
        return frozenset({ANYTHING})
    found = set[int]()
    abilities = [source_of_key(key) for key, listed in compiled.indexed.items() if key and listed]
    for node in nodes:
        match node:
            case ir.SetField():
                found.add(column_of(node.field))
            case ir.Resolve():
                found.add(ANYTHING)
            case ir.Lasting():
                for one in node.abilities:
                    found.add(column_of(one.field) if isinstance(one, Modifier) else ANYTHING)
            case ir.Call(verb=Verb(is_builtin=True, name=name)) if name in _MOVING:
                found.update(layout.zones, (layout.holder, layout.owner), abilities)
            case ir.Call(verb=Verb(is_builtin=True, name="reset"), arguments=(item,)) if item:
                found.update(_resettable(compiled, item), abilities)
            case ir.Call(verb=Verb(is_builtin=True, name=name)) if name not in _HARMLESS:
                found.add(ANYTHING)
    return frozenset(found)


def _resettable(compiled: Compiled, item: ir.Expr) -> list[int]:
    layout = compiled.layout
    return [
        at
        for at in layout.settable
        if comparable(item_of(item.type) or item.type, layout.fields[at].kind)
    ]


def fields_read(compiled: Compiled, model: Definition) -> tuple[str, ...]:
    """The names of the stored fields and zones that its `on` parts could read."""
    parts = [one for one in model.abilities if isinstance(one, Part)]
    guards = tuple(ir.Require(one.span, one.guard, None) for one in parts if one.guard)
    found = reads(compiled, (*guards, *(step for part in parts for step in part.body)))
    stored = compiled.layout.stored
    return tuple(stored[at].name for at in stored if at in found or ANYTHING in found)
