"""Cards as text in a terminal."""

import shutil
from collections.abc import Mapping

from interpreter.catalogue import Card, Fact
from interpreter.describe import Derived, written_text
from interpreter.program.model import Definition, Program
from repl import terminal
from repl.table.language import Language
from repl.table.render import text


def spelt(fact: Fact, language: Language) -> str:
    if isinstance(fact, list):
        return language.t(", ").join(spelt(item, language) for item in fact)
    if isinstance(fact, bool):
        return language.t("yes") if fact else language.t("no")
    return "" if fact is None else str(fact)


def facts(card: Card, language: Language) -> list[str]:
    word = language.voice().word
    return [
        language.t(
            "{field}: {value}", field=word(name.replace("_", " ")), value=spelt(fact, language)
        )
        for name, fact in card.fields.items()
    ]


def kind_of(card: Card, language: Language) -> str:
    return language.voice().word(card.kind.replace("_", " "))


def show_cards(
    cards: list[Card], language: Language, program: Program, derived: Mapping[Definition, Derived]
) -> None:
    """With its entry in `derived`, a card's written text is set beside what its rules do."""
    pack = None
    for card in cards:
        if card.pack != pack:
            pack = card.pack
            terminal.show(f"== {language.voice().word(pack)} ==\n", "strong")
        copies = f" x{card.copies}" if card.copies > 1 else ""
        name, kind = card.name + copies, kind_of(card, language)
        terminal.show(language.t("{word} ({details})", word=name, details=kind), "strong")
        _paragraph("", language.t("; ").join(facts(card, language)), "faint")
        if card.definition in derived:
            _compare(card, derived[card.definition], bool(written_text(program, card.definition)))
        else:
            _paragraph("", card.text)
        terminal.show()
    counts = {"different": len(cards), "copies": sum(card.copies for card in cards)}
    terminal.show(language.t("Cards: {different} different, {copies} with their copies.", **counts))


def _compare(card: Card, derived: Derived, is_written: bool) -> None:
    _paragraph("Says: ", card.text if is_written else "(no text, so players read the lines below)")
    for at, line in enumerate(derived.lines or ["(nothing of its own)"]):
        _paragraph("      " if at else "Does: ", line, "good")
    if derived.unworded:
        hint = f'These words have no "reads", so are shown by name: {", ".join(derived.unworded)}'
        _paragraph("", hint, "warning")


def _paragraph(label: str, words: str, style: terminal.Style = "plain") -> None:
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 3 - len(label)
    parts = (text.styled(part) for part in words.split("\n") if part.strip())
    lines = [text.plain(line) for part in parts for line in text.wrapped(part, width)]
    for at, line in enumerate(lines):
        terminal.show(f"  {' ' * len(label) if at else label}{line}", style)
