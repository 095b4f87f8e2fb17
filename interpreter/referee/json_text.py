"""Text as JSON data."""

from __future__ import annotations

from interpreter.runtime import Phrase


def spans(phrase: Phrase | None) -> list[dict[str, str]]:
    listed = phrase.spans if phrase else ()
    return [{name: part for name, part in span._asdict().items() if part} for span in listed]
