"""Declarations, and the file that holds them."""

from __future__ import annotations

from attrs import field, frozen

from interpreter.syntax.nodes.base import Block, Declaration, Expr, Node
from interpreter.syntax.nodes.expressions import Name, Number, String
from interpreter.syntax.source import Source


@frozen
class PackHeader(Declaration):
    title: String
    game: Name
    needs: tuple[String, ...]


@frozen
class Enum(Declaration):
    """`enum NAME: ...`, or `add to NAME: ...` when `is_addition`."""

    is_addition: bool
    name: Name
    members: tuple[Name, ...]


@frozen
class TypeName(Node):
    name: Name
    item: TypeName | None


@frozen
class Option(Node):
    """After a comma: `seen by`, `in WORD`, `at WORD`, `reads` or a bare word, as one `name`."""

    name: str
    value: Expr | None


@frozen
class Parameter(Node):
    preposition: Name | None
    name: Name
    type: TypeName
    default: Expr | None


@frozen
class Field(Declaration):
    """A stored field or zone, or a `value` when `derived`."""

    derived: bool
    name: Name
    parameters: tuple[Parameter, ...]
    type: TypeName
    default: Expr | None
    options: tuple[Option, ...]


@frozen
class Setting(Declaration):
    """`name: a, b` in a thing or test; `name = a, b` in a kind. Several items are one ListOf."""

    name: Name
    value: Expr


@frozen
class Kind(Declaration):
    """`kind NAME is PARENT:`, or `each NAME:` when `is_extension`."""

    is_extension: bool
    name: Name
    parent: Name | None
    members: tuple[Declaration, ...]


@frozen
class Defaults(Declaration):
    """`each KIND below:`"""

    kind: Name
    members: tuple[Declaration, ...]


@frozen
class Note(Node):
    name: Name
    value: Expr


@frozen
class Wording(Node):
    """A verb's `reads "text"`, or `reads "text" as ROLE`."""

    text: String
    role: Name | None


@frozen
class Verb(Declaration):
    name: Name
    parameters: tuple[Parameter, ...]
    result: TypeName | None
    notes: tuple[Note, ...]
    reads: tuple[Wording, ...]
    ordered_by: Expr | None
    body: Block


@frozen
class Thing(Declaration):
    kind: Name
    name: String
    copies: Number | None
    like: String | None
    members: tuple[Declaration, ...]


@frozen
class Change(Declaration):
    name: String
    copies: Number | None
    members: tuple[Declaration, ...]


@frozen
class Removal(Declaration):
    name: String


@frozen
class Replacement(Declaration):
    new: Declaration


@frozen
class Test(Declaration):
    title: String
    settings: tuple[Setting, ...]
    body: Block


@frozen
class Translation(Declaration):
    language: String
    entries: tuple[tuple[String, String], ...]


@frozen
class Broken(Declaration):
    """A declaration that did not parse. Uses of the names it mentions are not reported again."""

    names: frozenset[str]


@frozen
class File:
    source: Source = field(eq=False)
    declarations: tuple[Declaration, ...]
