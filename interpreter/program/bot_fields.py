"""Finding the fields that only advise the bots, and so mean nothing to a player."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from interpreter.program import ir
from interpreter.program.model import Field, Modifier, Program
from interpreter.program.strategies import strategies


def only_for_bots(program: Program) -> set[Field]:
    """Those that `score`, `doubt` or a strategy leads to, and no rule of play or of the board."""
    reads: dict[Field | None, set[Field]] = defaultdict(set)  # under None, what the rules read
    for field in program.fields:
        reads[field] |= _read_in(
            one.expr for one in (field.default, *field.defaults.values()) if one
        )
    for thing in program.definitions:
        for field, formula in thing.settings.items():
            reads[field] |= _read_in([formula.expr])
    for verb in program.verbs:
        reads[None] |= _read_in(() if verb.author.in_tests else verb.body)
    for ability in (one for one in program.abilities if not one.author.in_tests):
        reads[ability.field if isinstance(ability, Modifier) else None] |= _read_in(
            ability.contents()
        )
    advice = {program.fields.first(name) for name in ("score", "doubt")}
    advice.update(strategies(program).values())
    shown = {field for field in program.fields if field.author.is_prelude} - advice
    return _reached(advice, reads) - _reached(reads[None] | shown, reads)


def _read_in(nodes: Iterable[ir.Node | None]) -> set[Field]:
    return {node.field for node in ir.walk(*nodes) if isinstance(node, ir.Read)}


def _reached(start: set[Field], reads: Mapping[Field | None, set[Field]]) -> set[Field]:
    found, pending = set(start), list(start)
    while pending:
        new = reads[pending.pop()] - found
        found |= new
        pending += new
    return found
