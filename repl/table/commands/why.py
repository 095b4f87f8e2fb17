"""`why` and `why not`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from interpreter import PlayError
from interpreter.explain import (
    Reason,
    Topic,
    topics,
)
from interpreter.syntax.source import Span
from repl.table.console.base import Suggestion
from repl.table.input.explaining import explain, explain_blocked
from repl.table.input.registry import command
from repl.table.render import text
from repl.table.seat import Seat
from repl.table.sources import place_of


def _place(seat: Seat, span: Span) -> str:
    """An author gets a path to open. A player gets the file's name."""
    is_author = "sandbox" in seat.powers
    return place_of(span) if is_author else f"{Path(span.source.path).name}:{span.line}"


def _show(seat: Seat, reasons: Iterable[Reason]) -> None:
    for depth, reason in (one for whole in dict.fromkeys(reasons) for one in whole.outline()):
        line = [("", "  " * depth), *text.styled(reason.text, players=seat.view.names)]
        if reason.span is not None:
            line += text.styled(f"  {_place(seat, reason.span)}", "faint")
        seat.screen.paragraphs([line], 2 * depth + 4)


def _topics(seat: Seat) -> list[Topic]:
    return topics(seat.table.game_seen_by(seat.number), seat.number, seat.view.voice)


def _owners(seat: Seat) -> Iterator[Suggestion]:
    with suppress(PlayError):
        names = dict.fromkeys(topic.owners[0] for topic in _topics(seat) if topic.owners)
        yield from (Suggestion(name, name) for name in names)


@command("why [WHAT]", "trace a card's numbers, or a line of the log", arguments=_owners)
def why(seat: Seat, typed: str) -> None:
    game, voice = seat.table.game_seen_by(seat.number), seat.view.voice
    _show(seat, explain(game, seat.number, typed, voice, seat.language))


@command("why not [PLAY]", "say what blocks a play", needs=["play"], arguments=_owners)
def blocked(seat: Seat, typed: str) -> None:
    assert seat.number is not None
    game, voice = seat.table.game_seen_by(seat.number), seat.view.voice
    if reasons := explain_blocked(game, seat.number, typed, voice, seat.language):
        _show(seat, reasons)
    else:
        seat.say(seat.t("Nothing here is blocked. To ask about another play, name it."))
