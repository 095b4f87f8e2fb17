"""Nodes for single tokens: names, numbers, dice and quoted text."""

import re
import unicodedata
from abc import ABC, abstractmethod

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.scanner import PLACEHOLDER
from interpreter.syntax.source import Source, Span

_SPECIAL = re.compile(rf"\\.|{PLACEHOLDER}|\{{")
# Quotes inside a placeholder may be escaped or not.
_ESCAPED_QUOTES = re.compile(r'\\"([^"]*)\\"')
_ESCAPES = {"n": "\n", "\\": "\\", "{": "{", "}": "}"} | dict.fromkeys('"“”＂', '"')
_ESCAPE_HINT = 'The escapes are \\" for a quote, \\{ for a brace, \\n for a new line and \\\\.'


class LeafBuilder(ABC):
    def __init__(self, source: Source) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []

    @abstractmethod
    def placeholder(self, text: str, span: Span) -> nodes.Expr | None:
        """Parse what stands between the braces at `span`, or report why it cannot be."""

    def leaf(self, kind: str, text: str, span: Span) -> nodes.Node:
        """Keywords and signs that the grammar keeps become names too."""
        if kind == "STRING":
            return self._string(text[1:-1], span)
        if kind == "NUMBER":
            return nodes.Number(span, self._number(text, span))
        if kind == "COPIES":
            return nodes.Number(span, self._number(text[1:], span))
        if kind == "DIE":
            return nodes.Die(span, self._number(text[1:], span))
        return nodes.Name(span, text)

    def _number(self, digits: str, span: Span) -> int:
        digits = digits.lstrip("0") or "0"
        if len(digits) <= len(str(limits.NUMBER)) and int(digits) <= limits.NUMBER:
            return int(digits)
        hint = f"The largest number is {limits.NUMBER:,}."
        self.diagnostics.append(Diagnostic("too-big", "this number is too big", span, hint=hint))
        return 0

    def _string(self, inside: str, span: Span) -> nodes.String:
        if len(inside) > limits.TEXT_CHARACTERS:
            hint = f"A text can have up to {limits.TEXT_CHARACTERS:,} characters."
            self.diagnostics.append(Diagnostic("too-big", "this text is too long", span, hint=hint))
            inside = ""
        parts: list[str | nodes.Placeholder] = []
        words = ""
        done = 0
        known = len(self.diagnostics)
        for match in _SPECIAL.finditer(inside):
            if len(self.diagnostics) > known:
                break
            words += inside[done : match.start()]
            done = match.end()
            first = span.column + 1
            place = span._replace(column=first + match.start(), end_column=first + done)
            piece = self._special(match[0], place)
            if isinstance(piece, str):
                words += piece
            else:
                parts += [_composed(words), piece]
                words = ""
        parts.append(_composed(words + inside[done:]))
        text = "".join(part if isinstance(part, str) else f"{{{part.text}}}" for part in parts)
        return nodes.String(span, text, tuple(part for part in parts if part))

    def _special(self, text: str, span: Span) -> str | nodes.Placeholder:
        if text == "{":
            hint = 'Close it, as in "{you} wins", or write \\{ for a plain brace.'
            problem = Diagnostic("unclosed-brace", "this { is never closed", span, hint=hint)
        elif text[0] == "{":
            expr = self.placeholder(_ESCAPED_QUOTES.sub(r' "\1" ', text[1:-1]), span)
            written = _composed(text[1:-1].replace('\\"', '"'))
            return nodes.Placeholder(span, written, expr) if expr else text
        elif text[1] in _ESCAPES:
            return _ESCAPES[text[1]]
        else:
            message, label = f"{text} means nothing in text", "for a plain backslash, write two"
            problem = Diagnostic("bad-escape", message, span, label, _ESCAPE_HINT, "\\" + text)
        self.diagnostics.append(problem)
        return text


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
