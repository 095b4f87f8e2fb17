"""Rule text to a frozen syntax tree with source spans."""

from interpreter.syntax.formatter import format_source
from interpreter.syntax.parser import parse, parse_expression, parse_statements
from interpreter.syntax.reading import decode, source_from_text
from interpreter.syntax.words import KEYWORDS, PREPOSITIONS, RESERVED

__all__ = [
    "KEYWORDS",
    "PREPOSITIONS",
    "RESERVED",
    "decode",
    "format_source",
    "parse",
    "parse_expression",
    "parse_statements",
    "source_from_text",
]
