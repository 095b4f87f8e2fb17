"""The editor's open buffers, and turning its addresses and positions into ours and back."""

import os
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote, urlparse

from attrs import frozen
from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from interpreter.files import absolute
from interpreter.project.bundle import SUFFIX
from interpreter.project.prelude import PRELUDE_FILE
from interpreter.syntax import source_from_text
from interpreter.syntax.source import Source, Span

# A buffer with no file is checked as if alone in a folder, which need not exist.
_UNSAVED_FOLDER = Path(os.path.abspath(os.sep), "unsaved", "buffers")
_BYTE_ORDER_MARK = "\ufeff"


def file_of(path: str | Path) -> str:
    """The one name of a file, however a source or an editor spells it."""
    return os.path.realpath(PRELUDE_FILE if path == PRELUDE_FILE.name else path)


@frozen
class Document:
    uri: str
    path: Path
    file: str
    source: Source
    version: int
    lead: str  # what the editor has ahead of the source's first character


class Documents:
    """Lines are those of Source: pygls's own also end at form feeds and Unicode separators."""

    def __init__(self) -> None:
        self.open: dict[str, Document] = {}
        self.codec = PositionCodec()

    def put(self, uri: str, text: str, version: int) -> Document:
        path = _path_of(uri)
        lead = _BYTE_ORDER_MARK * text.startswith(_BYTE_ORDER_MARK)
        source = source_from_text(str(path), text)
        document = Document(uri, path, file_of(path), source, version, lead)
        self.open[document.file] = document
        return document

    def close(self, uri: str) -> None:
        self.open.pop(file_of(_path_of(uri)), None)

    def find(self, uri: str) -> Document | None:
        return self.open.get(file_of(_path_of(uri)))

    def overlay(self) -> dict[str, str]:
        return {file: document.source.text for file, document in self.open.items()}

    def uri(self, file: str) -> str:
        return self.open[file].uri if file in self.open else Path(file).as_uri()

    def cursor(self, document: Document, position: types.Position) -> Span:
        """An empty span. A position past the end of a line or of the file is at that end."""
        source = document.source
        if position.line >= len(source.lines):
            line, column = len(source.lines), len(source.lines[-1]) + 1
        else:
            line, units = position.line + 1, self.codec.client_num_units
            ends = list(accumulate(map(units, source.lines[position.line])))
            lead = units(document.lead) if line == 1 else 0
            column = bisect_right(ends, position.character - lead) + 1
        return Span(source, line, column, line, column)

    def position(self, source: Source, line: int, column: int) -> types.Position:
        before = Span(source, line, 1, line, column).text
        if line == 1 and (document := self.open.get(file_of(source.path))):
            before = document.lead + before
        units = len(before) if before.isascii() else self.codec.client_num_units(before)
        return types.Position(line - 1, units)

    def range(self, span: Span) -> types.Range:
        return types.Range(
            self.position(span.source, span.line, span.column),
            self.position(span.source, span.end_line, span.end_column),
        )

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(file_of(span.source.path)), self.range(span))


def _path_of(uri: str) -> Path:
    if urlparse(uri).scheme == "file" and (path := to_fs_path(uri)):
        return absolute(path)
    return _UNSAVED_FOLDER / (quote(uri, safe="")[-100:] + SUFFIX)
