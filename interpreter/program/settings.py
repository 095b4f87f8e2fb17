"""What a program fixes for a whole game: how many can play, and how many things it can hold."""

from typing import NamedTuple

from interpreter import limits
from interpreter.program import ir
from interpreter.program.model import Program


class PlayerRange(NamedTuple):
    fewest: int
    usual: int
    most: int

    @property
    def is_sound(self) -> bool:
        return 1 <= self.fewest <= self.usual <= self.most <= limits.SEATS


def game_setting(program: Program, name: str) -> object:
    """A constant from the game's own block, or None."""
    formula = program.game.formula(program.fields.first(name)) if program.game else None
    return formula.expr.value if formula and isinstance(formula.expr, ir.Const) else None


def player_range(program: Program) -> PlayerRange:
    fewest, usual, most = (
        count if isinstance(count := game_setting(program, f"{which}_players"), int) else 0
        for which in PlayerRange._fields
    )
    return PlayerRange(fewest, usual or fewest, most)


def most_things(program: Program) -> int:
    """Every thing has room for every stored field, so the more fields, the fewer things."""
    fields = sum(not one.derived and one.kind.name != "game" for one in program.fields)
    return min(limits.THINGS, limits.STORED_VALUES // fields)


def too_many_things(most: int) -> str:
    reason = "" if most == limits.THINGS else ", which is all that its many fields leave room for"
    return f"the game has more than {most:,} things{reason}"
