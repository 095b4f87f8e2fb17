"""The cards as printed, which everyone may read."""

from __future__ import annotations

from functools import lru_cache

from interpreter import Option, Rules
from interpreter.catalogue import Card, cards_of
from interpreter.describe import ability_text
from interpreter.describe.english import sentence
from interpreter.program.bot_fields import only_for_bots
from interpreter.program.model import Hook
from repl.table.language import Language


@lru_cache(maxsize=8)
def catalogue(rules: Rules, language: Language) -> dict[str, list[Card]]:
    """By name as declared, which cards of different packs can share."""
    found: dict[str, list[Card]] = {}
    for card in cards_of(rules, language.voice()):
        found.setdefault(card.definition.name, []).append(card)
    return found


@lru_cache(maxsize=8)
def _only_for_bots(rules: Rules) -> frozenset[str]:
    return frozenset(field.name for field in only_for_bots(rules.program))


def text_for(card: Card, option: Option, rules: Rules) -> str:
    """Where a card's text is derived, an option to use one ability needs only that one's."""
    uses = [one for one in card.definition.abilities if isinstance(one, Hook) and one.use]
    for hook in uses:
        name = hook.use.name.template.source if hook.use else ""
        if option.key.startswith(f"{name}: "):
            line = ability_text(rules.program, card.definition, hook)
            if line and line in card.text:
                return sentence(line.removeprefix(f"{name}: "))
    return card.text


def details(card: Card, rules: Rules, language: Language) -> str:
    """Its kind, copies and printed fields, on one line."""
    t = language.t
    facts = [t(card.kind.replace("_", " "))]
    facts += [t("{number} copies", number=card.copies)] if card.copies > 1 else []
    for field, value in card.fields.items():
        if field in _only_for_bots(rules):
            continue
        name = t(field.replace("_", " "))
        if value is True:
            facts.append(name)
        elif value is not False and value not in (None, [], ""):
            listed = t(", ").join(map(str, value)) if isinstance(value, list) else value
            facts.append(t("{field}: {value}", field=name, value=listed))
    return " · ".join(facts)
