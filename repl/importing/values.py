"""A cell as the value of a field, written as a rule file would write it."""

import re
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from interpreter import limits
from interpreter.catalogue import Fact
from interpreter.program import ir
from interpreter.program.model import Field, Formula, Program
from interpreter.program.types import KIND, NUMBER, TEXT, TRUTH, Enum, Kind, ListOf, Type
from interpreter.spelling import fold
from interpreter.syntax.words import quoted
from repl.importing.reading.sheet import whole_number

_YES: Final = ("yes", "true", "y", "x", "1", "✓", "✔")
_NO: Final = ("no", "false", "n", "0")


class Value(NamedTuple):
    """`fact` is how the catalogue would give it."""

    source: str
    fact: Fact


class Values:
    """`thing_named` gives the proper name of a thing of some kind, if there is one."""

    def __init__(
        self,
        program: Program,
        thing_named: Callable[[str, Kind], str | None],
        spellings: Callable[[str], list[str]],
    ) -> None:
        self._program, self._thing_named, self._spellings = program, thing_named, spellings

    def of(self, cell: str, type_: Type) -> Value | None:
        """None if the cell does not hold such a value."""
        if type_ is TEXT:
            return Value(quoted(cell), cell)
        if type_ is NUMBER:
            return None if (number := whole_number(cell)) is None else Value(str(number), number)
        if type_ is TRUTH:
            word = cell.casefold()
            for source, words in (("yes", _YES), ("no", _NO)):
                if word in words or word in self._spellings(source):
                    return Value(source, source == "yes")
        if type_ is KIND:
            return self._word(cell, (kind.name for kind in self._program.kinds))
        if isinstance(type_, Enum):
            return self._word(cell, type_.members)
        if isinstance(type_, Kind) and (name := self._thing_named(cell, type_)):
            return Value(quoted(name), name)
        return self._list(cell, type_.item) if isinstance(type_, ListOf) else None

    def _word(self, cell: str, names: Iterable[str]) -> Value | None:
        for name in names:
            if fold(cell) in map(fold, self._spellings(spoken := name.replace("_", " "))):
                return Value(name, spoken)
        return None

    def _list(self, cell: str, item: Type) -> Value | None:
        """A name may have a comma in it."""
        items, waiting = [], ""
        for piece in re.split(r"\s*[,;、\n]\s*", cell)[: limits.SHEET_COPIES]:
            waiting = f"{waiting}, {piece}" if waiting else piece
            if value := self.of(waiting, item):
                items.append(value)
                waiting = ""
        if waiting or not items:
            return None
        return Value(", ".join(one.source for one in items), [one.fact for one in items])


def type_of(cells: Iterable[str]) -> Type:
    """The narrowest that loses nothing: "+1" and "007" stay text."""
    cells = set(cells)
    if all(whole_number(one) is not None and not re.match(r"\+|0\d", one) for one in cells):
        return NUMBER
    return TRUTH if {one.casefold() for one in cells} <= {"yes", "no", "true", "false"} else TEXT


def default_of(kind: Kind, field: Field) -> Formula | None:
    return next((field.defaults[one] for one in kind.chain()[::-1] if one in field.defaults), None)


def required_fields(program: Program, kind: Kind) -> list[Field]:
    """Those that each thing of the kind must give itself."""
    fields = program.fields_of(kind)
    return [field for field in fields if field.required and default_of(kind, field) is None]


def stand_in_value(program: Program, field: Field) -> str:
    type_ = field.type
    if type_ is NUMBER:
        least = field.at_least.expr if field.at_least else None
        return str(least.value) if isinstance(least, ir.Const) else "0"
    if isinstance(type_, Enum):
        return type_.members[0]
    if isinstance(type_, Kind):
        things = (one for one in program.definitions if type_ in one.kind.lineage and one.copies)
        return next((quoted(one.name) for one in things), "nothing")
    if isinstance(type_, ListOf):
        return "[]"
    return "no" if type_ is TRUTH else '""' if type_ is TEXT else "nothing"
