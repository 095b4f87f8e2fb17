"""What an editor says about a word: how it is written, its comment, and a card's text."""

import re

from attrs import frozen
from lsprotocol import types

from interpreter.check.hints.glossary import spelling
from interpreter.check.scope import Variable
from interpreter.describe import card_text, written_text
from interpreter.program import ir
from interpreter.program.model import Definition, EnumMember, Field, NamedRule, Verb
from interpreter.program.names import Symbol
from interpreter.program.types import Enum, Kind, spell
from interpreter.syntax.excerpt import printable, shortened
from repl.lsp.analysis import Analysis
from repl.lsp.index import is_written
from repl.lsp.language import explanation
from repl.lsp.words import Word

# An underscore inside a word has no meaning in Markdown.
_MARKUP = re.compile(r"[\\`*\[\]<>&#|~]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]")
_LONGEST = 2_000


@frozen
class HoverText:
    """`code` is in the language. Both it and the paragraphs may hold anything an author wrote."""

    code: str
    paragraphs: tuple[str, ...] = ()

    def markup(self, is_markdown: bool) -> types.MarkupContent:
        code = "\n".join(map(printable, shortened(self.code, _LONGEST).split("\n")))
        lines = (line for text in self.paragraphs for line in shortened(text, _LONGEST).split("\n"))
        texts = [printable(line.strip()) for line in lines if line.strip()]
        if is_markdown:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
            code = f"{fence}cardwright\n{code}\n{fence}" if code else ""
            texts = [_MARKUP.sub(r"\\\g<0>", text) for text in texts]
        kind = types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(filter(None, (code, *texts))))


def hover_text(word: Word, analysis: Analysis) -> HoverText | None:
    symbol = word.symbol
    if isinstance(symbol, Definition):
        return _card(symbol, analysis)
    if symbol:
        lines = [written(symbol), *parameter_lines(symbol)]
        return HoverText("\n".join(lines), (meaning(symbol), _origin(symbol)))
    if found := explanation(word.token.text):
        return HoverText(found[0], (found[1],))
    return None


def written(symbol: Symbol) -> str:
    """The symbol in one line."""
    match symbol:
        case Kind() | Enum():
            return " ".join(spelling(symbol))
        case Field() | Verb():
            return spelling(symbol)[1]
        case Variable():
            return f"{symbol.name}: {spell(symbol.type)}"
        case EnumMember():
            return f"{symbol.name}: {symbol.enum.name}"
        case Definition():
            copies = f" x{symbol.copies}" if symbol.copies > 1 else ""
            return f'{symbol.kind.name} "{symbol.name}"{copies}'
    return f'rule "{symbol.name}"'


def meaning(symbol: Symbol) -> str:
    if not is_written(symbol):
        return (explanation(symbol.name) or ("", ""))[1]
    # The comment above a verb or an enum is about it, not about the names on its line.
    if isinstance(symbol, Variable | EnumMember):
        return ""
    return symbol.span.source.comment_above(symbol.span.line)


def parameter_lines(symbol: Symbol) -> list[str]:
    if not isinstance(symbol, Verb | Field):
        return []
    return [
        f"  {node.name.text}: {node.type.span.text}"
        + (f" = {node.default.span.text}" if node.default else "")
        for node in symbol.node.parameters
    ]


def _origin(symbol: Symbol) -> str:
    if not isinstance(symbol, Kind | Enum | EnumMember | Field | Verb | Definition | NamedRule):
        return ""
    return f"From {symbol.author.pack.name}." if symbol.author.pack.is_added else ""


def _card(thing: Definition, analysis: Analysis) -> HoverText:
    fields = [
        f"  {field.name}: {formula.expr.span.text}"
        for field, formula in thing.settings.items()
        if field.name != "text" and not isinstance(formula.expr, ir.Empty)
    ]
    removed = "" if thing.copies else "A pack or variant has removed it."
    texts = (_text(thing, analysis), meaning(thing), removed, _origin(thing))
    return HoverText("\n".join([written(thing), *fields]), texts)


def _text(thing: Definition, analysis: Analysis) -> str:
    """Text is derived only from rules with no mistake in them."""
    return (card_text if analysis.has_no_errors else written_text)(analysis.program, thing)
