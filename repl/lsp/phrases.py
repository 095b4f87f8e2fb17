"""The phrase that the cursor is in: its verb, and the arguments given so far."""

from attrs import frozen
from lsprotocol import types

from interpreter.check.report import usage, usage_parts
from interpreter.program.model import Field, Parameter, Program, Verb
from interpreter.program.types import spell
from interpreter.syntax import PREPOSITIONS
from interpreter.syntax.excerpt import printable
from interpreter.syntax.layout import CLOSERS, OPENERS
from interpreter.syntax.scanner import Token, scan_row
from interpreter.syntax.source import Span
from repl.lsp.hover import meaning

# What a phrase can follow, besides the start of a line.
_LEADS = frozenset(
    (
        ":",
        "(",
        "before",
        "after",
        "of",
        "during",
        "until",
        "next",
        "forbid",
        "must",
        "essential",
        "since",
    )
)


@frozen
class Phrase:
    word: Verb | Field
    prepositions: tuple[str, ...]

    @property
    def unused(self) -> list[Parameter]:
        parameters = self.word.parameters
        return [p for p in parameters if p.preposition and p.preposition not in self.prepositions]


def tokens_before(cursor: Span) -> list[Token]:
    return scan_row(cursor.line_text[: cursor.column - 1], cursor.line).tokens


def phrase_before(tokens: list[Token], program: Program) -> Phrase | None:
    """`tokens` are those of a line, up to the cursor."""
    levels: list[Phrase | None] = [None]
    lead = ":"
    for token in tokens:
        phrase = levels[-1]
        if token.kind in OPENERS:
            levels.append(None)
        elif token.kind in CLOSERS and len(levels) > 1:
            levels.pop()
        elif token.kind in (":", "if", "after", "since"):
            levels[-1] = None
        elif phrase and token.kind in PREPOSITIONS:
            levels[-1] = Phrase(phrase.word, (*phrase.prepositions, token.kind))
        elif phrase is None and lead in _LEADS:
            values = [one for one in program.fields.named(token.text) if one.parameters]
            words = [*(values if lead == "(" else ()), *program.verbs.named(token.text)]
            levels[-1] = Phrase(words[0], ()) if words else None
        lead = token.kind
    return levels[-1]


def signature(phrase: Phrase) -> types.SignatureHelp:
    word = phrase.word
    parameters = [
        types.ParameterInformation(part, spell(parameter.type))
        for parameter, part in zip(word.parameters, usage_parts(word), strict=True)
    ]
    current = phrase.prepositions[-1] if phrase.prepositions else None
    places = [parameter.preposition for parameter in word.parameters]
    active = places.index(current) if current in places else None
    form = types.SignatureInformation(usage(word), printable(meaning(word)) or None, parameters)
    return types.SignatureHelp([form], 0, active)
