"""Source excerpts for a terminal: escaped, shortened, and underlined in the right place."""

import re
import unicodedata

from interpreter.syntax.source import Span

_MOST_CHARACTERS = 140
_BEFORE_THE_MARK = 60
# Controls, the marks that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with anything that a terminal would act on spelt out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", "    "))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(span: Span, label: str) -> list[str]:
    """The place, its line, and an underline with the label beside it."""
    place = f"  {printable(span.place)}:{span.column}"
    text = span.line_text
    if not text.strip() and not label:
        return [place]
    start = span.column - 1
    end = start + len(span.text)
    if len(text) > _MOST_CHARACTERS:
        if (cut := start - _BEFORE_THE_MARK) > 0:
            text, start, end = "…" + text[cut + 1 :], start - cut, end - cut
        text = shortened(text, _MOST_CHARACTERS)
    underline = " " * _width(text[:start]) + "^" * max(1, _width(text[start:end]))
    return [
        place,
        f"  {span.line} | {printable(text)}".rstrip(),
        f"  {' ' * len(str(span.line))} | {underline} {label}".rstrip(),
    ]


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in printable(text)
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )
