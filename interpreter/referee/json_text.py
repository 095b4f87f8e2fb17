"""Text as JSON data."""

from __future__ import annotations

from interpreter.runtime import Phrase


def spans(phrase: Phrase | None) -> list[dict[str, str | int]]:
    listed = phrase.spans if phrase else ()
    return [
        {"role": role, "text": text, "id": id_, "card": card}
        if card
        else {"role": role, "text": text, "id": id_}
        if id_
        else {"role": role, "text": text}
        if sides is None
        else {"role": role, "text": text, "sides": sides}
        for role, text, id_, card, sides in listed
    ]
