"""The words of the language."""

import re

from interpreter.resources import resource

GRAMMAR = resource("grammar.lark").read_text(encoding="utf-8")

KEYWORDS = frozenset(re.findall(r'"([a-z]+)"', GRAMMAR))
PREPOSITIONS = ("to", "from", "by", "at", "as", "on", "with", "of", "into", "for")

# Other keywords can be names too. These could be read either way in an expression or a statement.
RESERVED = frozenset(PREPOSITIONS) | {
    *("and", "or", "not", "if", "then", "else", "in", "is", "where", "each", "any"),
    *("can", "happened", "since", "before", "after", "instead", "during", "until"),
    *("let", "require", "stop", "give", "say", "resolve", "pass", "repeat"),
    *("choose", "may", "offer", "given", "expect", "chooses"),
}


def quoted(text: str) -> str:
    """The text as a rule file would write it."""
    return '"' + re.sub(r'["{\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'


NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
