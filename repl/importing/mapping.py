"""A game's `templates/import.rules`: how sheets name its columns, types and wordings.

The file is an ordinary pack, so `check` and editors understand it, but no game loads it. Its
things of the kinds below are read as data. Its other things are stand-ins.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, TypeVar

from attrs import Factory, define, fields_dict, frozen

from interpreter.errors import RulesError
from interpreter.project.discovery import TEMPLATES
from interpreter.project.folders import Reader, refuse_link_out
from interpreter.spelling import fold
from interpreter.syntax import nodes, parse
from interpreter.syntax.diagnostic import Diagnostic
from repl.importing.blocks import Block, blocks_of

FILE: Final = f"{TEMPLATES}/import.rules"
ANY: Final = "..."

Texts = tuple[str, ...]


@frozen
class Column:
    """`fills` is a field, or `name`, `kind` or `copies`. `wording` has "..." for the cell."""

    name: str
    aliases: Texts = ()
    fills: str = ""
    wording: str = ANY
    implies: Texts = ()
    if_blank: str = ""
    prints: str = ""
    extra_decks: bool = False


@frozen
class Cell:
    """What a word means in a column that `fills` its `under`. `sets` are like "field: value"."""

    name: str
    aliases: Texts = ()
    under: str = "kind"
    kinds: Texts = ()
    sets: Texts = ()


@frozen
class Layout:
    """A tool's tab-separated file with no headings, and the marks in its text."""

    name: str
    columns: Texts = ()
    comment: str = ""
    new_line: str = ""
    line_wrap: str = ""
    emphasis: Texts = ()
    escape: str = ""
    symbol_end: str = ""


@frozen
class Wording:
    """Each of `also` says the same as `name`."""

    name: str
    aliases: Texts = ()


R = TypeVar("R", Column, Cell, Layout, Wording)


@define
class Mapping:
    """`title` is the file's own, which the stand-ins' names contain."""

    columns: list[Column] = Factory(list)
    cells: list[Cell] = Factory(list)
    layouts: list[Layout] = Factory(list)
    wordings: list[Wording] = Factory(list)
    stand_ins: list[Block] = Factory(list)
    title: str = ""

    def meaning(self, under: str, word: str) -> Cell | None:
        key = fold(word) or word
        for cell in self.cells:
            if cell.under == under and key in (
                fold(one) or one for one in (cell.name, *cell.aliases)
            ):
                return cell
        return None


def read_mapping(game: Path) -> Mapping:
    """Empty for a game that has no such file. Raises RulesError."""
    reader, path, mapping = Reader(), game / FILE, Mapping()
    if not reader.exists(path):
        return mapping
    refuse_link_out(path, game)
    file, mistakes = parse(reader.source(path))
    if mistakes:
        raise RulesError(mistakes)
    for block in blocks_of(file):
        match block.node:
            case nodes.PackHeader(title=title):
                mapping.title = title.text
            case nodes.Thing(kind=nodes.Name(text="column")) as node:
                mapping.columns.append(_record(Column, node))
            case nodes.Thing(kind=nodes.Name(text="cell")) as node:
                mapping.cells.append(_record(Cell, node))
            case nodes.Thing(kind=nodes.Name(text="layout")) as node:
                mapping.layouts.append(_record(Layout, node))
            case nodes.Thing(kind=nodes.Name(text="wording")) as node:
                mapping.wordings.append(_record(Wording, node))
            case nodes.Thing():
                mapping.stand_ins.append(block)
    return mapping


def _record(sort: type[R], node: nodes.Thing) -> R:
    known = {name: field.default for name, field in fields_dict(sort).items() if name != "name"}
    given: dict[str, Any] = {}
    for member in node.members:
        if not (isinstance(member, nodes.Setting) and member.name.text in known):
            hint = f"It can have: {', '.join(known)}"
            message = f"a {node.kind.text} has no such line"
            raise RulesError([Diagnostic("unknown-name", message, member.span, hint=hint)])
        texts = tuple(_texts(member.value))
        match known[member.name.text]:
            case bool():
                given[member.name.text] = texts == ("yes",)
            case str():
                given[member.name.text] = "".join(texts)
            case _:
                given[member.name.text] = texts
    return sort(node.name.text, **given)


def _texts(expr: nodes.Expr) -> Iterator[str]:
    if isinstance(expr, nodes.ListOf):
        yield from (text for item in expr.items for text in _texts(item))
    elif isinstance(expr, nodes.String | nodes.Name):
        yield expr.text
    else:
        raise RulesError([Diagnostic("wrong-type", "this must be text or a word", expr.span)])
