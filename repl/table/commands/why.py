"""`why` and `why not`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from interpreter import PlayError, UsageError, View
from interpreter.explain import (
    Reason,
    Skip,
    Topic,
    skipped_steps,
    topics,
    why_line,
    why_not,
    why_topic,
)
from interpreter.syntax.excerpt import shortened
from interpreter.syntax.source import Span
from repl.table.console.base import Suggestion
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.render import text
from repl.table.seat import Seat
from repl.table.sources import place_of

_MOST_TOPICS: Final = 8
_FILLER: Final = frozenset(("is", "the", "of", "a", "an", "does", "did", "have", "has", "was"))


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


def _names(topic: Topic) -> list[str]:
    pairs = [(owner, word) for owner in topic.owners for word in topic.words]
    names = [name for one, other in pairs for name in (f"{one} {other}", f"{other} {one}")]
    knowledge = topic.knowledge
    spoken = pairs if knowledge.voice.translations else []
    return [*names, *(knowledge.say("{owner}'s {field}", *pair) for pair in spoken)]


def _topics_meant(typed: str, known: list[Topic]) -> list[Topic]:
    """A thing, a field of one's own, or both; a number after them makes no difference."""
    plain = re.sub("['’]s? ", " ", typed)
    words = [word for word in matching.words_of(plain) if word not in _FILLER]
    for wanted in (plain, " ".join(words), " ".join(words[:-1]) if plain[-1].isdigit() else ""):
        own = [one.words if one.is_own else [] for one in known]
        if found := matching.best(wanted, own, exactly=True):
            return [known[at] for at in found]
        if found := matching.best(wanted, [one.words for one in known], exactly=True):
            return [known[at] for at in found if known[at].is_notable()]
        if found := matching.best(wanted, [one.owners for one in known]):
            return [known[at] for at in found if known[at].is_notable()]
        if found := matching.best(wanted, map(_names, known)):
            return [known[at] for at in found]
    return []


def _line_meant(view: View, typed: str) -> int | None:
    """The latest that has all those words; with none, the latest that has a number."""
    lines, number = [line.text for line in view.log], matching.number_in(typed)
    for at in reversed(range(len(lines))):
        numbers = [span.text for span in lines[at].spans if span.role == "number"]
        if (numbers and not typed) or (number is not None and str(number) in numbers):
            return at
        if number is None and matching.folded(typed) and matching.loosely(typed, [lines[at]]):
            return at
    return len(lines) - 1 if lines and not typed else None


def _skips_meant(typed: str, skips: list[Skip], seat: Seat) -> list[Reason]:
    if not typed:
        meant = [one for one in skips if one.is_fresh]
    elif matching.best(typed, [["skipped", seat.t("skipped")]]):
        meant = skips
    else:
        meant = [one for one in skips if matching.loosely(typed, one.names)]
    return [one.reason for one in meant[-_MOST_TOPICS:]]


@command("why [WHAT]", "trace a card's numbers, or a line of the log", arguments=_owners)
def why(seat: Seat, typed: str) -> None:
    game, voice = seat.table.game_seen_by(seat.number), seat.view.voice
    typed = typed.strip("?？ ")
    known, number = _topics(seat) if typed else [], matching.number_in(typed)
    if number is None:
        meant = _topics_meant(typed, known) if typed else []
    else:
        readings = ((one, one.reading()) for one in known)
        meant = [one for one, its in readings if its.changes and str(its.value) == str(number)]
    reasons = [why_topic(game, topic) for topic in meant[:_MOST_TOPICS]]
    # During a private stop the seat's own log runs ahead of this game.
    view = game.view(seat.number, voice)
    line = _line_meant(view, typed) if number is not None or not reasons else None
    if line is not None:
        reasons.append(why_line(game, seat.number, line, voice))
    reasons += (
        _skips_meant(typed, skipped_steps(game, seat.number, voice), seat) if number is None else []
    )
    if not reasons:
        lost = seat.t('Nothing you can see fits "{typed}".', typed=shortened(typed, 40))
        advice = seat.t("Name a card or a player, a number, or some words from the log.")
        raise UsageError(f"{lost} {advice}" if typed else seat.t("Nothing has happened yet."))
    _show(seat, reasons)


@command("why not [PLAY]", "say what blocks a play", needs=["play"], arguments=_owners)
def blocked(seat: Seat, typed: str) -> None:
    assert seat.number is not None
    typed = typed.strip("?？ ")
    meant = partial(matching.best, typed) if typed else None
    reasons = why_not(seat.table.game_seen_by(seat.number), seat.number, meant, seat.view.voice)
    if reasons:
        _show(seat, reasons)
    elif typed:
        lost = seat.t('No play here fits "{typed}".', typed=shortened(typed, 40))
        raise UsageError(f"{lost} {seat.t('Name a card, a player, an action or an ability.')}")
    else:
        seat.say(seat.t("Nothing here is blocked. To ask about another play, name it."))
