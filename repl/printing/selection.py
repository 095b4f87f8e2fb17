"""Picking cards by name, kind, deck and pack."""

from collections.abc import Callable, Iterable, Sequence

from attrs import frozen

from interpreter import Rules, Voice
from interpreter.catalogue import Box, Card, cards_of
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import unknown
from interpreter.project.headers import header_in
from interpreter.spelling import fold


@frozen
class Wanted:
    """A card must match one entry of each list that has any."""

    names: Sequence[str]
    kinds: Sequence[str]
    decks: Sequence[str]
    packs: Sequence[str]


def select(rules: Rules, voice: Voice, wanted: Wanted) -> list[Card]:
    """Names can be typed in the rules' own language or the reader's."""
    boxes, everything = (Box(rules), Box(rules, voice)), cards_of(rules, voice)
    origins = _origins(rules.bundle) if wanted.packs else {}

    def kinds(card: Card) -> list[str]:
        names = [kind.name for kind in card.definition.kind.chain()]
        return [*names, *(voice.word(name.replace("_", " ")) for name in names)]

    def decks(card: Card) -> list[str]:
        return [box.deck(card.definition) for box in boxes]

    def packs(card: Card) -> list[str]:
        """Its own, and those that change it."""
        thing = card.definition
        lines = [one.span for one in thing.abilities if one.home is thing]
        lines += [thing.span, *(formula.expr.span for formula in thing.settings.values())]
        return [card.pack, *(name for line in lines for name in origins.get(line.source.path, ()))]

    cards = everything
    if not (wanted.names or wanted.kinds):
        cards = [card for card in cards if card.is_printed]
    for sort, typed, labels, in_part in (
        ("card", wanted.names, lambda card: [card.definition.name, card.name], True),
        ("kind", wanted.kinds, kinds, False),
        ("deck", wanted.decks, decks, True),
        ("pack", wanted.packs, packs, False),
    ):
        if typed:
            kept = _matching(everything, sort, typed, labels, in_part=in_part)
            cards = [card for card in cards if id(card) in kept]
    return cards


def _origins(bundle: Bundle) -> dict[str, list[str]]:
    """For each file of a pack or variant, the names that a person might call it by."""
    found = {}
    for folder in (*bundle.variants, *bundle.packs):
        headers = {file: header_in(file.text) for file in folder.files}
        titles = [header.title.text for header in headers.values() if header]
        for file, header in headers.items():
            title = [header.title.text] if header else titles[:1]
            found[folder.path_of(file)] = [folder.name, *title]
    return found


def _matching(
    cards: list[Card],
    sort: str,
    typed: Iterable[str],
    labels: Callable[[Card], list[str]],
    *,
    in_part: bool,
) -> set[int]:
    """The ids of the cards. Part of a label will do if `in_part`, and no label matches whole."""
    labelled: dict[str, set[int]] = {}
    for card in cards:
        for label in filter(None, labels(card)):
            labelled.setdefault(label, set()).add(id(card))
    kept: set[int] = set()
    for name in typed:
        key = fold(name)
        found = [one for one in labelled if one == name or (key and fold(one) == key)]
        if not found and in_part and key:
            found = [one for one in labelled if key in fold(one)]
        if not found:
            raise unknown(name, labelled, sort)
        kept.update(*(labelled[label] for label in found))
    return kept
