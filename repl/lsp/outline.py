"""A file's declarations and their parts, for an editor's outline."""

from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import SymbolKind

from interpreter.syntax import nodes, parse
from interpreter.syntax.excerpt import printable, shortened
from interpreter.syntax.source import Span
from repl.lsp.documents import Document, Documents

_LONGEST_TITLE = 80


def outline(documents: Documents, document: Document) -> list[types.DocumentSymbol]:
    return list(_entries(documents, parse(document.source)[0].declarations))


def flattened(
    entries: Iterable[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    """For an editor that cannot show a tree."""
    for entry in entries:
        place = types.Location(uri, entry.range)
        yield types.SymbolInformation(
            name=entry.name, kind=entry.kind, location=place, container_name=container
        )
        yield from flattened(entry.children or (), uri, entry.name)


def _entries(documents: Documents, parts: Iterable[nodes.Node]) -> Iterator[types.DocumentSymbol]:
    for node in parts:
        shown = node.new if isinstance(node, nodes.Replacement) else node
        name, detail, icon = _label(shown)
        heading = _heading(node.span)
        title = name.text if name and name.text.strip() else heading.text
        if isinstance(node, nodes.Broken) or not title.strip():
            continue
        inner = getattr(shown, "members", ()) or getattr(shown, "abilities", ())
        end = max(node.span, heading, key=lambda span: (span.end_line, span.end_column))
        yield types.DocumentSymbol(
            name=printable(shortened(title, _LONGEST_TITLE)),
            detail=detail or None,
            kind=icon,
            range=documents.range(node.span.through(end)),
            selection_range=documents.range(name.span if name else heading),
            children=list(_entries(documents, inner)) or None,
        )


def _heading(span: Span) -> Span:
    """A node's first line, without the colon that opens its block."""
    end = span.column + len(span.text.rstrip().removesuffix(":"))
    return span._replace(end_line=span.line, end_column=end)


def _label(node: nodes.Node) -> tuple[nodes.Name | nodes.String | None, str, SymbolKind]:
    match node:
        case nodes.Thing():
            return node.name, node.kind.text, SymbolKind.Object
        case nodes.Change():
            return node.name, "change", SymbolKind.Object
        case nodes.Kind():
            return node.name, "each" if node.is_extension else "kind", SymbolKind.Class
        case nodes.Defaults():
            return None, "", SymbolKind.Class
        case nodes.Enum():
            return node.name, "enum", SymbolKind.Enum
        case nodes.Name():
            return node, "", SymbolKind.EnumMember
        case nodes.Verb():
            return node.name, "verb", SymbolKind.Function
        case nodes.Field():
            return node.name, node.type.span.text, SymbolKind.Field
        case nodes.Setting():
            return node.name, "", SymbolKind.Property
        case nodes.PackHeader():
            return node.title, "pack", SymbolKind.Package
        case nodes.Test():
            return node.title, "test", SymbolKind.Method
        case nodes.Rule():
            return node.name, "rule", SymbolKind.Event
        case nodes.Hook(use=nodes.Use(name=name)):
            return name, "ability", SymbolKind.Event
    return None, "", SymbolKind.Event
