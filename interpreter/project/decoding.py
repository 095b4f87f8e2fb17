"""Turning a file's bytes into a Source."""

import codecs

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.parser import too_big
from interpreter.syntax.source import Source, Span, source_from_text

_CURE = 'Save it again as UTF-8: most editors have an "Encoding" box in their Save As window.'


def decode(path: str, data: bytes) -> Source:
    """A Source for a file's bytes. Raises RulesError unless they are UTF-8 and within the limit."""
    if len(data) > limits.FILE_BYTES:
        raise RulesError([too_big(path)])
    if data.startswith(b"{\\rtf"):
        message = "this file is saved as rich text, and rule files must be plain text"
        hint = "In TextEdit, choose Format > Make Plain Text, then save it again."
        span = Span(Source(path, ""), 1, 1, 1, 1)
        raise RulesError([Diagnostic("encoding", message, span, hint=hint)])
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise RulesError([_not_utf8(path, data, error.start)]) from None
    if "\0" in text:
        raise RulesError([_not_utf8(path, data, data.index(0))])
    return source_from_text(path, text)


def _not_utf8(path: str, data: bytes, offset: int) -> Diagnostic:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
        message = "this file is UTF-16 or is not plain text, and rule files must be UTF-8 text"
        return Diagnostic("encoding", message, Span(Source(path, ""), 1, 1, 1, 1), hint=_CURE)
    source = source_from_text(path, data.decode("utf-8", "replace"))
    before = source_from_text(path, data[:offset].decode("utf-8")).lines
    line, column = len(before), len(before[-1]) + 1
    span = Span(source, line, column, line, column + 1)
    label = "this character is in some other encoding"
    return Diagnostic("encoding", "this file is not saved as UTF-8", span, label, _CURE)
