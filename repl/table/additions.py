"""Telling a table which variants and packs it is playing with."""

from collections.abc import Iterator

from interpreter import Rules
from interpreter.translation.inventory import header_of, summary_of
from repl.table.language import Language


def additions(rules: Rules, language: Language) -> Iterator[str]:
    """A line for each, with the comment that opens it."""
    t = language.t
    if not (rules.bundle.variants or rules.bundle.packs):
        return
    for pack in rules.program.packs:
        if pack.is_added and (header := header_of(pack)):
            summary = summary_of(header.span.source.text)
            line = t("With {pack}. {summary}", pack=t(header.title.text), summary=t(summary))
            yield line.strip()
