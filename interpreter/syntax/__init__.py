"""Rule text to a frozen syntax tree with source spans.

Mistakes are returned as diagnostics, never raised. A file goes through these modules:

    scanner        characters to tokens, a row at a time
    layout         rows to logical lines, with indentation
    soft_keywords  which of the newer keywords are names here
    lalr           tokens to Lark's parse tree, by grammar.lark
    builder/       that tree to nodes/
    recover/       only if that fails: a message for each bad line, and a tree of the rest
    cache/         Lark's parser, and the trees of files, kept on disk between runs

`parser` runs them in that order, and `formatter` writes the tokens out again.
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
