"""Kinds with several parents: `kind ward is action and reaction`."""

from graphlib import CycleError, TopologicalSorter

from interpreter import limits
from interpreter.check.declarations.vocabulary import KindBlock
from interpreter.program.types import Kind


def link_others(declared: list[KindBlock]) -> None:
    """Each kind has its first parent already."""
    if not any(block.node.other_parents for block in declared):
        return
    blocks = {block.kind: block for block in declared}
    parents = {kind: _parents_of(block) for kind, block in blocks.items()}
    try:
        order = list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        scope, node, kind = next(blocks[one] for one in error.args[1] if len(parents[one]) > 1)
        message = f'"{kind.name}" would be a kind of itself'
        scope.fatal("wrong-parent", node.name.span, message, 'Leave out what follows "and".')
        return
    for kind in filter(blocks.__contains__, order):
        scope, node, _ = blocks[kind]
        kind.descend_from(*parents[kind])
        if len(kind.lineage) > limits.NESTING + 1:
            message = f"a kind can descend from at most {limits.NESTING} others"
            scope.report.give_up(node.name.span, message, "Give it fewer parents.")
        for ancestor in kind.lineage if len(kind.parents) > 1 else ():
            ancestor.overlaps |= kind.lineage


def _parents_of(block: KindBlock) -> list[Kind]:
    scope, node, kind = block
    found = list(kind.parents)
    for name in node.other_parents[: limits.NESTING + 1]:
        other = scope.need_kind(name)
        if other.is_unresolved or kind.is_unresolved:
            kind.is_unresolved = True
        elif any(other in one.lineage or one in other.lineage for one in found):
            message = f'"{other.name}" repeats another of the parents, or is a kind of one'
            scope.fatal("wrong-parent", name.span, message, "Name only the narrower one, once.")
        elif other.chain()[1] is not found[0].chain()[1]:
            message = f'"{found[0].name}" and "{other.name}" are not kinds of one sort of thing'
            hint = f'Give both one parent, as in "kind {other.name} is card".'
            scope.fatal("wrong-parent", name.span, message, hint)
        else:
            found.append(other)
    return found
