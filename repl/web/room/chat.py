"""What people say at a table, and what the table says of them."""

from __future__ import annotations

from typing import Any

from repl.table.language import Language
from repl.web import limits
from repl.web.messages import Json


def later(written: str, **values: str) -> Json:
    """Words of the interface, to be put into each reader's language."""
    return {"written": written, "values": values}


def added(lines: list[Json], seat: int | None, name: str, said: str | Json) -> list[Json]:
    """`said` is a person's own words, or from `later`, with {player} for who it is about."""
    number = lines[-1]["number"] + 1 if lines else 1
    line = {"number": number, "seat": seat, "name": name, "said": said}
    return [*lines, line][-limits.CHAT_LINES :]


def worded(line: Json, language: Language) -> dict[str, Any]:
    seat, said = line["seat"], line["said"]
    unnamed = language.t("The host") if seat is None else language.voice().seat_name(seat)
    name, is_event = line["name"] or unnamed, not isinstance(said, str)
    text = language.t(said["written"], player=name, **said["values"]) if is_event else said
    return {
        "number": line["number"],
        "seat": seat,
        "name": name,
        "text": text,
        "is_event": is_event,
    }
