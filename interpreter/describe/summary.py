"""What the whole of a game's rules tell about how to word one card."""

import re
from functools import lru_cache
from typing import NamedTuple

from attrs import Factory, define

from interpreter.describe.english import plural
from interpreter.program import ir
from interpreter.program.model import Field, Program
from interpreter.program.printed import changing_fields


class _Usage(NamedTuple):
    spelt: str
    noun: str


@define
class Summary:
    """`prose` is the game's own wording and card text; `changing` the fields that play alters."""

    prose: str
    changing: frozenset[Field]
    _usages: dict[str, _Usage] = Factory(dict)
    _words: dict[str, bool] = Factory(dict)

    def spelt(self, name: str) -> str:
        """A kind or enum member, with capital letters if the prose mostly gives it them."""
        return self._usage_of(name).spelt

    def noun(self, name: str) -> str:
        """A kind, followed by "card" if it mostly is in the prose."""
        return self._usage_of(name).noun

    def has_word(self, word: str) -> bool:
        if word not in self._words:
            self._words[word] = bool(re.search(rf"\b{re.escape(word)}\b", self.prose))
        return self._words[word]

    def _usage_of(self, name: str) -> _Usage:
        """In the middle of a sentence, where a capital letter means something."""
        if name not in self._usages:
            words = name.replace("_", " ").strip()
            forms = f"{re.escape(words)}|{re.escape(plural(words))}"
            uses = re.findall(rf"(?i)(?<=[\w,] )({forms})\b( card)?", self.prose)
            has_capitals = 2 * sum(use.istitle() for use, _ in uses) > len(uses)
            needs_card = 2 * sum(bool(card) for _, card in uses) > len(uses)
            spelt = words.title() if has_capitals else words
            self._usages[name] = _Usage(spelt, f"{spelt} card" if needs_card else spelt)
        return self._usages[name]


@lru_cache(maxsize=1)
def summary(program: Program) -> Summary:
    texts: list[object] = [text for verb in program.verbs for text in verb.reads.values()]
    texts += [field.reads for field in program.fields]
    texts += [one.expr for thing in program.definitions for one in thing.settings.values()]
    parts = (part for one in texts if isinstance(one, ir.Text) for part in one.template.parts)
    prose = "\n".join(part for part in parts if isinstance(part, str))
    return Summary(prose, changing_fields(program))
