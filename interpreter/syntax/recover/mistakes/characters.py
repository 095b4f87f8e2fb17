"""Characters that are no part of the language, and quotes that do not pair up."""

import re
import unicodedata

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import shortened
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.scanner import STRAY, UNCLOSED
from interpreter.syntax.source import Span

_APOSTROPHES = "'‘’`´"
_SINGLE_QUOTED = re.compile(rf"(?<!\w)[{_APOSTROPHES}](.{{,500}}?)[{_APOSTROPHES}](?!\w)")
_POSSESSIVE = re.compile(rf"(?<=\w)[{_APOSTROPHES}]s +")
_NUMBER_FIRST = re.compile(r"([0-9]{1,10})(\w{1,40})")
_WORDS = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not"}
_BLOCKS = "End a heading with a colon and indent the lines under it. Lists go in [square brackets]."
_HINTS = {
    ";": "Put each step on a line of its own, with nothing at its end.",
    "{": _BLOCKS,
    "}": _BLOCKS,
    "%": "There are only whole numbers, with + - * and /. For a chance, roll a die: if d6 > 3:",
    "\\": "To continue on the next line, put the long part in (brackets).",
}


def unreadable(attempt: Attempt) -> Diagnostic | None:
    if attempt.tokens[0].kind in ("/", "-") and attempt.kind_at(1) in ("/", "*", "-"):
        return _comment(attempt, 0)
    has_open_quote = UNCLOSED in attempt.kinds
    for index, token in enumerate(attempt.tokens):
        if token.kind == "/" == attempt.kind_at(index + 1):
            return _comment(attempt, index)
        if token.kind == UNCLOSED:
            return _unclosed(attempt, index)
        # With a quote missing, what looks stray was most likely meant to be inside the text.
        if token.kind == STRAY and (not has_open_quote or token.text in _APOSTROPHES):
            return _stray(attempt, index)
    return None


def _comment(attempt: Attempt, index: int) -> Diagnostic:
    span = attempt.span(index, index + 1)
    return Diagnostic("wrong-sign", "a comment starts with #", span, "write # here", fix="#")


def _unclosed(attempt: Attempt, index: int) -> Diagnostic:
    span = attempt.span(index)
    inside = span.text.rstrip()
    closer = "」" if inside[0] == "「" else '"'
    fix = f"{inside[:-1]}{closer}:" if inside.endswith(":") else inside + closer
    hint = 'Text starts and ends with " on the same line. Inside it, write \\" for a quote.'
    guess = Diagnostic("unclosed-quote", "this quote is never closed", span, "", hint, fix)
    if attempt.fixed_if_valid(guess):
        return guess
    return Diagnostic("unclosed-quote", "a quote on this line has no partner", span, hint=hint)


def _stray(attempt: Attempt, index: int) -> Diagnostic:
    span, text = attempt.span(index), attempt.tokens[index].text
    start = span.column - 1
    if match := _POSSESSIVE.match(span.line_text, start):
        span = span._replace(end_column=match.end() + 1)
        message = "a field is read with a dot"
        return Diagnostic("wrong-sign", message, span, "write a dot", "Like this: you.coins", ".")
    if match := _SINGLE_QUOTED.match(span.line_text, start):
        span, fix = span._replace(end_column=match.end() + 1), f'"{match[1]}"'
        return Diagnostic(
            "needs-quotes", "text goes in double quotes", span, f"write {fix}", "", fix
        )
    if attempt.kinds[1] == ":" and attempt.kinds[2:4] == ["NAME", "NAME"] and index > 3:
        return needs_quotes(attempt.span(2, len(attempt.tokens) - 2))
    if match := _NUMBER_FIRST.fullmatch(text):
        return _number_first(span, *match.groups())
    doubled = span._replace(end_column=span.end_column + 1)
    if doubled.text in _WORDS and len(doubled.text) == 2:
        span, text = doubled, doubled.text
    if (word := _WORDS.get(text)) and attempt.kind_at(index + 1) != "_NL":
        fix = word if span.line_text[span.end_column - 1 :].startswith(" ") else f"{word} "
        fix = fix if span.line_text[start - 1 : start] in " (" else f" {fix}"
        return Diagnostic(
            "wrong-sign", f'{text} is written "{word}"', span, f"write {word}", "", fix
        )
    return _no_meaning(span, text)


def needs_quotes(span: Span) -> Diagnostic:
    fix = f'"{span.text}"'
    return Diagnostic("needs-quotes", "names and text go in quotes", span, f"write {fix}", "", fix)


def _number_first(span: Span, number: str, rest: str) -> Diagnostic:
    if rest in ("x", "X"):
        message, fix = "the x goes before the number of copies", f"x{number}"
        return Diagnostic("bad-number", message, span, f"write {fix}", fix=fix)
    if re.fullmatch(r"[dD][0-9]+", rest) and 0 < int(number) <= 10:
        fix = " + ".join([rest.lower()] * int(number))
        return Diagnostic(
            "bad-number", "each die is written by itself", span, f"write {fix}", "", fix
        )
    hint = "A number is digits alone, and a name starts with a letter."
    return Diagnostic("bad-number", f'"{number}{rest}" is not a number or a name', span, hint=hint)


def _no_meaning(span: Span, text: str) -> Diagnostic:
    char = next((char for char in text if not f"a{char}".isidentifier()), text[0])
    if char.isdigit():
        hint = "Numbers are written with the digits 0 to 9, and a name starts with a letter."
        message = f'"{shortened(text, 40)}" is not a number or a name'
        return Diagnostic("bad-number", message, span, hint=hint)
    name = char if char.isprintable() else f"U+{ord(char):04X}"
    if not char.isascii():
        name += f" ({unicodedata.name(char, 'unnamed').lower()})"
    hint = _HINTS.get(char, "Remove it, or put it in quotes if it is part of a name or text.")
    message = f"the character {name} means nothing outside quotes"
    return Diagnostic("stray-character", message, span, hint=hint)
