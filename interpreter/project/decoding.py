"""Turning a file's bytes into a Source."""

import re

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.parser import too_big
from interpreter.syntax.source import Source, Span, source_from_text

_CURE = 'Save it again as UTF-8: most editors have an "Encoding" box in their Save As window.'
_AS_TEXT = 'Write the rules in a text editor: "cardwright new" makes a file to start from.'
_IMPORT = '"cardwright import" makes rules from a spreadsheet of cards.'
# How a file of each type begins, what it is, and what to do. Office documents are zip files.
_OTHER_TYPES = (
    (
        rb"\{\\rtf",
        "saved as rich text",
        "In TextEdit, choose Format > Make Plain Text, then save it again.",
    ),
    (rb"PK\x03\x04.*(xl/workbook|opendocument\.spreadsheet)", "a spreadsheet", _IMPORT),
    (rb"PK\x03\x04.*(word/document|opendocument|Index/Document)", "an office document", _AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "a spreadsheet or another office document", _AS_TEXT),
    (rb"PK(\x03\x04|\x05\x06)", "a zip file", 'To use it as a pack, end its name in ".zip".'),
    (rb"%PDF-", "a PDF", _AS_TEXT),
)
_UTF16 = re.compile(rb"\xff\xfe|\xfe\xff|([\t-~]\0){2}|(\0[\t-~]){2}")


def decode(path: str, data: bytes) -> Source:
    """A Source for a file's bytes. Raises RulesError unless they are UTF-8 and within the limit."""
    for start, what, hint in _OTHER_TYPES:
        if re.match(start, data, re.DOTALL):
            raise RulesError([_not_text(path, what, hint)])
    if path.casefold().endswith((".csv", ".tsv")):
        raise RulesError([_not_text(path, "a spreadsheet", _IMPORT)])
    if len(data) > limits.FILE_BYTES:
        raise RulesError([too_big(path)])
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise RulesError([_not_utf8(path, data, error.start)]) from None
    if "\0" in text:
        raise RulesError([_not_utf8(path, data, data.index(0))])
    return source_from_text(path, text)


def _not_text(path: str, what: str, hint: str) -> Diagnostic:
    message = f"this file is {what}, and rule files must be plain text"
    return Diagnostic("encoding", message, Span(Source(path, ""), 1, 1, 1, 1), hint=hint)


def _not_utf8(path: str, data: bytes, offset: int) -> Diagnostic:
    if _UTF16.match(data):
        message = "this file is UTF-16, and rule files must be UTF-8 text"
        return Diagnostic("encoding", message, Span(Source(path, ""), 1, 1, 1, 1), hint=_CURE)
    if b"\0" in data:
        return _not_text(path, "binary data", _AS_TEXT)
    source = source_from_text(path, data.decode("utf-8", "replace"))
    before = source_from_text(path, data[:offset].decode("utf-8")).lines
    line, column = len(before), len(before[-1]) + 1
    span = Span(source, line, column, line, column + 1)
    label = "this character is in some other encoding"
    return Diagnostic("encoding", "this file is not saved as UTF-8", span, label, _CURE)
