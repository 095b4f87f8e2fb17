"""What the whole of a game's rules tell about how to word one card."""

import re
from functools import lru_cache

from attrs import Factory, define

from interpreter.check import ir
from interpreter.check.model import Field, Modifier, Program
from interpreter.describe.english import plural


@define
class Survey:
    """`prose` is the game's own wording and card text; `changing` the fields that play alters."""

    prose: str
    changing: frozenset[Field]
    _uses: dict[str, list[tuple[str, str]]] = Factory(dict)

    def spelt(self, name: str) -> str:
        """A kind or enum member, with capital letters if the prose mostly gives it them."""
        words = name.replace("_", " ").strip()
        uses = self._uses_of(words)
        return words.title() if 2 * sum(use.istitle() for use, _ in uses) > len(uses) else words

    def noun(self, name: str) -> str:
        """A kind, followed by "card" if it mostly is in the prose."""
        uses = self._uses_of(name.replace("_", " ").strip())
        needs_card = 2 * sum(bool(card) for _, card in uses) > len(uses)
        return f"{self.spelt(name)} card" if needs_card else self.spelt(name)

    def _uses_of(self, words: str) -> list[tuple[str, str]]:
        """In the middle of a sentence, where a capital letter means something."""
        if words not in self._uses:
            forms = f"{re.escape(words)}|{re.escape(plural(words))}"
            self._uses[words] = re.findall(rf"(?i)(?<=[\w,] )({forms})\b( card)?", self.prose)
        return self._uses[words]


@lru_cache(maxsize=1)
def survey(program: Program) -> Survey:
    texts: list[object] = [text for verb in program.verbs for text in verb.reads.values()]
    texts += [field.reads for field in program.fields]
    texts += [one.expr for thing in program.definitions for one in thing.settings.values()]
    parts = (part for one in texts if isinstance(one, ir.Text) for part in one.template.parts)
    code: list[ir.Node | None] = [step for verb in program.verbs for step in verb.body]
    code += [one for ability in program.abilities for one in ability.contents()]
    statements = (one for one in code if isinstance(one, ir.Statement))
    changing = {one.field for one in ir.walk(*statements) if isinstance(one, ir.SetField)}
    changing |= {one.field for one in program.abilities if isinstance(one, Modifier)}
    return Survey("\n".join(part for part in parts if isinstance(part, str)), frozenset(changing))
