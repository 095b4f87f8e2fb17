"""Lark's parser for a grammar, saved in the user's cache folder so that it is built only once.

This uses `Lark.save` and `Lark.load`. Lark's `cache` option would unpickle whatever is in the
file, so a damaged one could parse wrongly, and one that somebody else wrote could run their code.
"""

import io
import sys
from typing import TYPE_CHECKING, Any

from interpreter.syntax.cache import store

if TYPE_CHECKING:
    from lark import Lark

_OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "lexer": "basic",  # never run, and the cheapest to set up: the tokens come from our scanner
    "start": ["file", "sandbox", "expression"],
    "propagate_positions": True,
}


def build_lark(grammar: str) -> "Lark":
    from lark import Lark

    return Lark(grammar, **_OPTIONS)


def cached_lark(grammar: str) -> "Lark":
    """The same as `build_lark`, whatever state the cache is in."""
    import lark

    key = store.digest(repr((grammar, _OPTIONS, lark.__version__, sys.version_info[:2])).encode())
    if (data := store.read(key)) is not None:
        return lark.Lark.load(io.BytesIO(data))
    parser, saved = build_lark(grammar), io.BytesIO()
    parser.save(saved)
    store.write(key, saved.getvalue())
    return parser
