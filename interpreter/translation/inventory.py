"""All the wording of a game that a player could be shown, and where each piece is written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Final

from attrs import frozen

from interpreter.describe import missing_texts
from interpreter.program import ir
from interpreter.program.model import UNTRANSLATED_FACE_VALUES, Program
from interpreter.program.names import Symbol
from interpreter.program.pack import Pack
from interpreter.program.strategies import strategies
from interpreter.program.tips import tips_in
from interpreter.program.types import Kind
from interpreter.syntax import nodes
from interpreter.syntax.excerpt import shortened
from interpreter.syntax.source import Span

_UNREAD: Final = ("pool", *UNTRANSLATED_FACE_VALUES)
_ESCAPES: Final = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "{": "\\{", "}": "\\}"})


@frozen
class Wording:
    """One that is not `needed` can be translated, but is no gap if it is not: the names of
    verbs and values, which only `why` shows, a pack's opening comment, and bare punctuation.
    """

    template: ir.Template
    span: Span
    needed: bool

    @property
    def text(self) -> str:
        return self.template.source

    @property
    def quoted(self) -> str:
        """As it is typed in a rule file."""
        names = self.template.names
        parts = self.template.parts
        typed = (p.translate(_ESCAPES) if isinstance(p, str) else f"{{{names[p]}}}" for p in parts)
        return f'"{"".join(typed)}"'


def summary_of(text: str) -> str:
    """The comment that opens a pack, as players see it. An indented example is left out."""
    lines = takewhile(lambda line: line[:1] == "#" and line[:3] != "#  ", text.splitlines())
    return shortened(" ".join(line.lstrip("# ") for line in lines), 200)


def header_of(pack: Pack) -> nodes.PackHeader | None:
    declared = (node for file in pack.files for node in file.declarations)
    return next((node for node in declared if isinstance(node, nodes.PackHeader)), None)


def wording_of(program: Program, packs: list[Pack]) -> Iterator[Wording]:
    unread = {id(node) for expr in _unread_formulas(program) for node in ir.walk(expr)}
    for text in program.texts:
        if id(text) not in unread:
            yield _wording(text.template, text.span, True)
    yield from _phrases(program, packs)
    yield from _names(program)


def _wording(template: ir.Template, span: Span, needed: bool) -> Wording:
    """Signs, single letters and a symbol such as "[star]" can stay as they are."""
    words = "".join(part for part in template.parts if isinstance(part, str))
    words = re.sub(r"^\[[\w./-]+\]$", "", words)
    letters = sum(1 if char.isascii() else 2 for char in words if char.isalpha())
    return Wording(template, span, needed and letters > 1)


def _unread_formulas(program: Program) -> Iterator[ir.Expr]:
    for field in map(program.fields.first, _UNREAD):
        given = (thing.settings.get(field) for thing in program.definitions)
        yield from (formula.expr for formula in (*field.defaults.values(), *given) if formula)
    # A strategy's words and a tip's question are matched against the wording as written.
    yield from (one.default.expr for one in strategies(program).values() if one.default)
    yield from (question for call in tips_in(program) if (question := call.arguments[1]))


def _literal(written: str, span: Span, needed: bool) -> Wording:
    return _wording(ir.Template.literal(written), span, needed)


def _phrases(program: Program, packs: list[Pack]) -> Iterator[Wording]:
    if game := program.game:
        yield _literal(summary_of(game.span.source.text), game.span, False)
    for pack in packs:
        if header := header_of(pack):
            yield _literal(header.title.text, header.span, True)
            yield _literal(summary_of(header.span.source.text), header.span, False)
    for one in chain[Symbol](program.definitions, program.named_rules):
        yield _literal(one.name, one.span, True)
    for thing, words in missing_texts(program).items():
        if not thing.author.in_tests:
            yield _literal(words, thing.span, True)


def _names(program: Program) -> Iterator[Wording]:
    """The game's own words, which are shown with spaces for underscores."""

    def shown(word: Symbol, needed: bool) -> Wording:
        return _literal(word.name.replace("_", " "), word.span, needed)

    printed = {field for thing in program.definitions for field in thing.settings}
    yield from (shown(one, isinstance(one, Kind)) for one in program.types)
    yield from (shown(one, True) for one in program.members)
    yield from (shown(one, False) for one in program.verbs)
    yield from (shown(one, one in printed or not one.derived) for one in program.fields)
