"""Declarations, and the file that holds them."""

from __future__ import annotations

from attrs import field, frozen

from interpreter.syntax.nodes.base import Node
from interpreter.syntax.nodes.expressions import Expr, Name, Number, String
from interpreter.syntax.nodes.statements import Ability, Block
from interpreter.syntax.source import Source


@frozen(eq=False, repr=False)
class PackHeader(Node):
    title: String
    game: Name
    needs: tuple[String, ...]


@frozen(eq=False, repr=False)
class Enum(Node):
    """`enum NAME: ...`, or `add to NAME: ...` when `is_addition`."""

    is_addition: bool
    name: Name
    members: tuple[Name, ...]


@frozen(eq=False, repr=False)
class TypeName(Node):
    name: Name
    item: TypeName | None


@frozen(eq=False, repr=False)
class Option(Node):
    """After a comma: `seen by`, `in WORD`, `at WORD`, `reads` or a bare word, as one `name`."""

    name: str
    value: Expr | None


@frozen(eq=False, repr=False)
class Parameter(Node):
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expr | None


@frozen(eq=False, repr=False)
class Field(Node):
    """A stored field or zone, or a `value` when `derived`."""

    derived: bool
    name: Name
    parameters: tuple[Parameter, ...]
    type: TypeName
    default: Expr | None
    options: tuple[Option, ...]


@frozen(eq=False, repr=False)
class Setting(Node):
    """`name: a, b` in a thing or test; `name = a, b` in a kind. Several items are one ListOf."""

    name: Name
    value: Expr


@frozen(eq=False, repr=False)
class Kind(Node):
    """`kind NAME is PARENT:`, or `each NAME:` when `is_extension`."""

    is_extension: bool
    name: Name
    parent: Name | None
    members: tuple[Declaration, ...]
    other_parents: tuple[Name, ...] = ()  # each after an `and`


@frozen(eq=False, repr=False)
class Defaults(Node):
    """`each KIND below:`"""

    kind: Name
    members: tuple[Declaration, ...]


@frozen(eq=False, repr=False)
class Note(Node):
    name: Name
    value: Expr


@frozen(eq=False, repr=False)
class Wording(Node):
    """A verb's `reads "text"`, or `reads "text" as ROLE`."""

    text: String
    role: Name | None


@frozen(eq=False, repr=False)
class Verb(Node):
    name: Name
    parameters: tuple[Parameter, ...]
    result: TypeName | None
    notes: tuple[Note, ...]
    reads: tuple[Wording, ...]
    ordered_by: Expr | None
    body: Block


@frozen(eq=False, repr=False)
class Thing(Node):
    kind: Name
    name: String
    copies: Number | None
    like: String | None
    members: tuple[Declaration, ...]


@frozen(eq=False, repr=False)
class Change(Node):
    name: String
    copies: Number | None
    members: tuple[Declaration, ...]


@frozen(eq=False, repr=False)
class Removal(Node):
    name: String


@frozen(eq=False, repr=False)
class Replacement(Node):
    new: Declaration


@frozen(eq=False, repr=False)
class Test(Node):
    title: String
    settings: tuple[Setting, ...]
    body: Block


@frozen(eq=False, repr=False)
class Translation(Node):
    language: String
    entries: tuple[tuple[String, String], ...]


@frozen(eq=False, repr=False)
class Broken(Node):
    """A declaration that did not parse. Uses of the names it mentions are not reported again."""

    names: frozenset[str]


@frozen
class File:
    source: Source = field(eq=False)
    declarations: tuple[Declaration, ...]


Declaration = (
    Ability | PackHeader | Enum | Field | Setting | Kind | Defaults | Verb | Thing | Change
    | Removal | Replacement | Test | Translation | Broken
)  # fmt: skip
