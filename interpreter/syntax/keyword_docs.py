"""What grammar.lark's `///` comments say of each keyword, for messages and editors."""

import re
from typing import NamedTuple

from interpreter.syntax.words import GRAMMAR

_COMMENT = re.compile(r"^/// (\w+) \| (.+)\n/// (.+)\n((?:/// > .+\n)*)", re.MULTILINE)


class KeywordDoc(NamedTuple):
    """`examples` holds correct lines that start with the keyword, if a line can."""

    form: str
    meaning: str
    examples: list[str]


KEYWORD_DOCS = {
    word: KeywordDoc(form, meaning, re.findall("/// > (.+)", examples))
    for word, form, meaning, examples in _COMMENT.findall(GRAMMAR)
}
