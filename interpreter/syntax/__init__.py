"""Rule text to a frozen syntax tree with source spans.

Mistakes are returned as diagnostics, never raised.
"""

from interpreter.syntax.formatter import format_source
from interpreter.syntax.parser import parse, parse_expression, parse_statements
from interpreter.syntax.source import source_from_text
from interpreter.syntax.words import KEYWORDS, PREPOSITIONS, RESERVED

__all__ = [
    "KEYWORDS",
    "PREPOSITIONS",
    "RESERVED",
    "format_source",
    "parse",
    "parse_expression",
    "parse_statements",
    "source_from_text",
]
