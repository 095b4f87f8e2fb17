"""Finding the fixed strategies of a program: the values that rate an option for a bot."""

from __future__ import annotations

from typing import Final

from interpreter.program import ir
from interpreter.program.model import Field, Program
from interpreter.program.operators import Operator
from interpreter.program.types import NUMBER, TEXT, Kind

PREFIX: Final = "strategy_"


def is_strategy(field: Field) -> bool:
    """A top-level number, with parameters that an option can fill."""
    types = [one.type for one in field.parameters]
    are_fillable = all(isinstance(one, Kind) or one in (TEXT, NUMBER) for one in types)
    is_a_rating = field.is_global and field.derived and field.type is NUMBER
    return field.name.startswith(PREFIX) and is_a_rating and bool(types) and are_fillable


def strategies(program: Program) -> dict[str, Field]:
    """By name, without the prefix and in lower case. A pack's hides the game's."""
    found = filter(is_strategy, program.fields)
    return {field.name.removeprefix(PREFIX).casefold(): field for field in found}


def words_sought(strategy: Field) -> list[tuple[ir.Text, bool]]:
    """Each text that it compares with an option's wording, and whether it must be all of it."""
    parameters = enumerate(strategy.parameters, ir.FIRST_LOCAL)
    slots = {slot for slot, one in parameters if one.type is TEXT}
    found = []
    for node in ir.walk(strategy.default.expr if strategy.default else None):
        if isinstance(node, ir.Op) and node.name in (Operator.IN, Operator.EQUAL):
            sides = list(ir.walk(*node.arguments))
            if any(isinstance(one, ir.Local) and one.slot in slots for one in sides):
                is_whole = node.name is Operator.EQUAL or any(
                    isinstance(one, ir.Op) and one.name is Operator.LIST for one in sides
                )
                found += [(one, is_whole) for one in sides if isinstance(one, ir.Text)]
    return found
