"""How each sort of symbol looks in an editor."""

from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Icon

from interpreter.check.scope import Variable
from interpreter.program.model import Definition, EnumMember, Field, NamedRule, Verb
from interpreter.program.names import Symbol
from interpreter.program.types import Enum, Kind


class Sort(NamedTuple):
    colour: str
    icon: Icon


# In the order that completion lists them.
SORTS: dict[type, Sort] = {
    Variable: Sort("variable", Icon.Variable),
    Field: Sort("property", Icon.Field),
    Verb: Sort("function", Icon.Function),
    EnumMember: Sort("enumMember", Icon.EnumMember),
    Kind: Sort("type", Icon.Class),
    Enum: Sort("enum", Icon.Enum),
    Definition: Sort("class", Icon.Constant),
    NamedRule: Sort("event", Icon.Event),
}


def sort_of(symbol: Symbol) -> Sort:
    return SORTS[type(symbol)]
