"""The log in words for one reader."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from interpreter import limits
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Chain, State
from interpreter.runtime.state.log import PrivateMoment, Said, read_log
from interpreter.runtime.text import wording
from interpreter.runtime.text.wording import Page, Phrase, Voice

Entries = Sequence[tuple[Said | PrivateMoment, int]]


@frozen
class Line:
    """A line of the log. It is `private` unless everyone read it just as it stands here."""

    text: Phrase
    turn: int
    private: bool


def is_private(said: Said, observers: int, everyone: int) -> bool:
    seen_by = [seen for _, seen in said.secrets if seen & observers == observers]
    return any(viewers & everyone != everyone for viewers in (said.audience, *seen_by))


def worded(state: State, voice: Voice, entries: Entries, page: Page, start: int = 0) -> list[Line]:
    """The lines from number `start` on. The page's room goes to the newest."""
    said = [(entry, observers) for entry, observers in entries if isinstance(entry, Said)]
    everyone, lines = visibility.mask_of_all(state, state.players), []
    for entry, observers in reversed(said[start:]):
        private = is_private(entry, observers, everyone)
        lines.append(Line(wording.line(state, voice, entry, observers, page), entry.turn, private))
    return lines[::-1]


class _Worded(NamedTuple):
    voice: Voice | None = None
    log: Chain = None
    lines: tuple[Line, ...] = ()
    room: int = limits.SHOWN_CHARACTERS


class LogCache:
    """Each reader's whole log as last worded, so that a later view words only what is new."""

    def __init__(self) -> None:
        self._by_reader: dict[int, _Worded] = {}

    def lines(self, state: State, voice: Voice, observers: int) -> tuple[Line, ...]:
        kept, log = self._by_reader.get(observers, _Worded()), state.log
        while log is not None and log is not kept.log:
            log = log[1]
        if log is None or kept.voice is not voice:
            kept = _Worded()
        page = Page(kept.room)
        new = worded(state, voice, read_log(state.log, observers, kept.log), page)
        lines = (*kept.lines, *new)
        if page.left > 0:
            self._by_reader[observers] = _Worded(voice, state.log, lines, page.left)
        elif kept.lines:  # it is the oldest lines that must be shortened
            return tuple(worded(state, voice, read_log(state.log, observers), Page()))
        return lines
