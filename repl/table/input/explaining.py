"""What someone means by the words after `why` or `why not`, and the answer."""

import re
from functools import partial
from typing import Final

from interpreter import Game, UsageError, View, Voice
from interpreter.explain import (
    Reason,
    Skip,
    Topic,
    abridged,
    skipped_steps,
    topics,
    why_line,
    why_not,
    why_topic,
)
from interpreter.syntax.excerpt import shortened
from repl.table.input import matching
from repl.table.language import Language

_MOST_TOPICS: Final = 8
_FILLER: Final = frozenset(("is", "the", "of", "a", "an", "does", "did", "have", "has", "was"))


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


def _skips_meant(typed: str, skips: list[Skip], language: Language) -> list[Reason]:
    if not typed:
        meant = [one for one in skips if one.is_fresh]
    elif matching.best(typed, [["skipped", language.t("skipped")]]):
        meant = skips
    else:
        meant = [one for one in skips if matching.loosely(typed, one.names)]
    return [one.reason for one in meant[-_MOST_TOPICS:]]


def explain(
    game: Game, seat: int | None, typed: str, voice: Voice, language: Language
) -> list[Reason]:
    """`game` is at the position that the seat has been shown. Raises UsageError if nothing fits."""
    typed = typed.strip("?？ ")
    known, number = topics(game, seat, voice) if typed else [], matching.number_in(typed)
    if number is None:
        meant = _topics_meant(typed, known) if typed else []
    else:
        readings = ((one, one.reading()) for one in known)
        meant = [one for one, its in readings if its.changes and str(its.value) == str(number)]
    reasons = [why_topic(game, topic) for topic in meant[:_MOST_TOPICS]]
    # During a private stop the seat's own log runs ahead of this game.
    view = game.view(seat, voice)
    line = _line_meant(view, typed) if number is not None or not reasons else None
    if line is not None:
        reasons.append(why_line(game, seat, line, voice))
    reasons += (
        _skips_meant(typed, skipped_steps(game, seat, voice), language) if number is None else []
    )
    if not reasons:
        lost = language.t('Nothing you can see fits "{typed}".', typed=shortened(typed, 40))
        advice = language.t("Name a card or a player, a number, or some words from the log.")
        raise UsageError(f"{lost} {advice}" if typed else language.t("Nothing has happened yet."))
    return abridged(reasons, language.t("And more."))


def explain_blocked(
    game: Game, seat: int, typed: str, voice: Voice, language: Language
) -> list[Reason]:
    """With nothing typed it covers every play, and is empty if none is blocked."""
    t, typed = language.t, typed.strip("?？ ")
    reasons = why_not(game, seat, partial(matching.best, typed) if typed else None, voice)
    if typed and not reasons:
        lost = t('No play here fits "{typed}".', typed=shortened(typed, 40))
        raise UsageError(f"{lost} {t('Name a card, a player, an action or an ability.')}")
    return abridged(reasons, t("And more."))
