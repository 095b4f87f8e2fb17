"""Which fields the board draws unasked: those that rules change, and `show_board` does not show."""

from __future__ import annotations

from collections import defaultdict

from interpreter.program import ir
from interpreter.program.model import Field, Hook, Modifier, Part, Verb
from interpreter.program.operators import Function
from interpreter.program.types import NUMBER, TEXT, item_of
from interpreter.runtime.compiled.usage import Usage


def drawn_unasked(usage: Usage) -> list[Field]:
    """A game that has a `show_board` answers for its own fields, so only its packs' are added."""
    boards = usage.program.verbs.named("show_board")
    assigned = {one.field for one in usage.statements if isinstance(one, ir.SetField)}
    read = _read_by(usage, boards)

    def is_left_out(field: Field) -> bool:
        author = field.author
        if field.unshown or author.is_prelude or author.in_tests or field in read:
            return False
        return (field.is_zone or field in assigned) and not (boards and author.is_core)

    program = usage.program
    found = [one for one in usage.layout.stored.values() if one.shown or is_left_out(one)]
    found += [one for one in program.fields if one.derived and one.shown]
    if (score := program.score) and program.player and not boards:
        formula = program.player.formula(score)
        same = formula.expr.field if formula and isinstance(formula.expr, ir.Read) else None
        found += [] if same and (same in found or same.unshown) else [score]
    return found


def _read_by(usage: Usage, boards: list[Verb]) -> set[Field]:
    """All that drawing reads, but for what only goes into a number or modifies other than text.

    A counter that lowers a number on the board is not thereby shown, nor is a zone that is counted.
    """
    added: dict[Verb | Field, list[ir.Node | None]] = defaultdict(list)
    for ability in usage.program.abilities:
        match ability:
            case Part(verb=verb) | Hook(pattern=ir.Pattern(verb=verb)):
                added[verb] += ability.contents()
            case Modifier(field=field) if item_of(field.type) is TEXT:
                added[field] += ability.contents()
    reached: set[Verb | Field] = set(boards)
    pending = list(reached)
    while pending:
        word = pending.pop()
        nodes = added[word]
        if isinstance(word, Verb):
            nodes += word.body
        elif word.type is not NUMBER:
            nodes += [formula.expr for formula in usage.formulas[word]]
        found: set[Verb | Field] = set()
        counted: set[ir.Node] = set()
        for node in ir.walk(*nodes):
            if isinstance(node, ir.Op) and node.name is Function.COUNT:
                counted.update(ir.walk(node))
            elif isinstance(node, ir.Read | ir.Call) and node not in counted:
                found.add(node.field if isinstance(node, ir.Read) else node.verb)
        pending += found - reached
        reached |= found
    return {word for word in reached if isinstance(word, Field)}
