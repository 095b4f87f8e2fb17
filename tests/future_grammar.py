"""Parsing as a later release would, with more keywords in grammar.lark.

with new_keywords("discard", "deal"):
    resume(old_save)
"""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from interpreter.syntax import lalr, parser
from interpreter.syntax.cache.lark_parser import build_lark
from interpreter.syntax.recover.mistakes import placement
from interpreter.syntax.words import GRAMMAR, keywords_in


def new_keywords(*words):
    """Makes each word the keyword of two statements, which borrow existing nodes.

    `WORD 3:` heads a block, and means `repeat 3 times:`. `WORD x` means `resolve x`, and is the
    worst case, since it looks just like a call of a verb.
    """
    keyword = "(" + " | ".join(f'"{word}"' for word in words) + ")"
    return extended_grammar(
        f"new_heading: {keyword} expr block -> repeat_times\n"
        f"new_step: {keyword} expr -> resolve\n"
        "%extend _statement: new_heading\n"
        "%extend _simple: new_step\n"
    )


@contextmanager
def extended_grammar(addition):
    """Within this, everything is parsed afresh, by grammar.lark with `addition` at its end."""
    grammar = _grammar(f"{GRAMMAR}\n{addition}")
    placement.inside.cache_clear()
    try:
        with (
            patch.object(lalr, "load_grammar", lambda: grammar),
            patch.object(parser, "_cache", {}),
        ):
            yield
    finally:
        placement.inside.cache_clear()


@cache
def _grammar(text):
    return lalr.Grammar(build_lark(text), keywords_in(text))
