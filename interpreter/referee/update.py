"""What a front end is handed for one reader: as objects, or as JSON data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, Final

from interpreter.errors import PlayError
from interpreter.referee.aids import tips_due
from interpreter.referee.ending import Ending
from interpreter.referee.json_board import section
from interpreter.referee.json_text import spans
from interpreter.runtime import (
    Game,
    Line,
    Option,
    PassedOffer,
    Phrase,
    TextSpan,
    View,
    has_revealed,
    has_told_nothing,
)

_FOLDERS: Final = re.compile(r"^  .*[/\\](?=[^/\\\n]+:\d+:\d+$)", re.MULTILINE)


class Question:
    """What a seat must answer. One that `is_stop` is a private stop with nothing to choose."""

    def __init__(
        self, id_: str, game: Game, view: View, tips_read: frozenset[int] | None = None
    ) -> None:
        self.id, self.is_stop = id_, view.decision is None
        self._decision, self._t = view.decision, view.voice.word
        self._game, self._voice, self._tips_read = game, view.voice, tips_read

    @cached_property
    def tips(self) -> tuple[Phrase, ...]:
        """What the guide has to say first. There are none unless the seat is guided."""
        if self.is_stop or self._tips_read is None:
            return ()
        return tuple(tip.text for tip in tips_due(self._game, self._voice, self._tips_read))

    @cached_property
    def prompt(self) -> Phrase:
        if self._decision is not None:
            return self._decision.prompt
        notice = self._t("You have nothing to choose, but only you know that.")
        return Phrase.of([TextSpan("words", notice)])

    @cached_property
    def options(self) -> tuple[Option, ...]:
        if self._decision is not None:
            return self._decision.labels()
        done = Option.of([TextSpan("words", self._t("Done"))])
        done.key, done.kind, done.about, done.things = "Done", "done", None, ()
        return (done,)


class Update:
    """All that one reader may be told now. It never changes, and is worked out as it is read.

    `lines` replace the reader's copy of the log from line number `start` on.
    """

    def __init__(
        self,
        view: View,
        question: Question | None,
        *,
        cursor: str,
        start: int,
        queued: tuple[str, ...],
        game: Game,
        passed: PassedOffer | None,
        revealing: Callable[[], frozenset[str]],
        ending: Ending | None,
    ) -> None:
        self.view, self.question, self.queued, self.ending = view, question, queued, ending
        self.cursor, self.start = cursor, start
        self._game, self._passed, self._revealing = game, passed, revealing

    @property
    def revealing(self) -> frozenset[str]:
        """The keys of the options and offers that would show everyone the seat's secret role."""
        return self._revealing()

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return self.view.log_since(self.start)

    @cached_property
    def offers(self) -> tuple[Option, ...]:
        """The quiet offers that the seat may take or queue, less those in its question."""
        if self._passed is None or self.view.is_over:
            return ()
        asked = self.view.decision.keys if self.view.decision else ()
        passed = self._passed.options_in(self._game, self.view.voice)
        return tuple(option for option in passed if option.key not in asked)

    def options_after(self, key: str) -> tuple[Option, ...]:
        """The picks of the question that an answer leads to, if the seat could back out of it."""
        decision = self.view.decision
        if decision is None or key not in decision.keys:
            return ()
        trial = self._game.fork()
        with suppress(PlayError):
            trial.choose(decision.keys.index(key))
            following = trial.decision
            is_own = following and following.seat == decision.seat and not following.quiet
            if following and is_own and has_told_nothing(self._game, trial, decision.seat):
                labels = following.in_voice(self.view.voice).labels()
                return tuple(one for one in labels if one.kind == "pick")
        return ()

    def reveals_since(self, earlier: Update) -> bool:
        """Whether there has been a roll, a shuffle, a card shown to this reader, or an undo."""
        moment, then = self._game.moment, earlier._game.moment
        while moment.previous is not None and moment.count > then.count:
            moment = moment.previous
        return moment is not then or has_revealed(earlier._game, self._game, self.view.seat)

    def tells_nothing_since(self, earlier: Update) -> bool:
        """Whether this seat has met no new turn, line, roll or card, so that it can go back."""
        seat, is_as_long = self.view.seat, self.view.log_length == earlier.view.log_length
        return seat is not None and is_as_long and has_told_nothing(earlier._game, self._game, seat)

    def same_as(self, earlier: Update) -> bool:
        """Whether it holds no news. Sending it anyway would tell that a secret step was taken."""
        return self.cursor == earlier.cursor and self._state == earlier._state

    def to_dict(self) -> dict[str, Any]:
        """JSON data, with text as spans. A part whose rules fail is empty, and is in `errors`."""
        lines = [
            {"text": spans(one.text), "turn": one.turn, "private": one.private}
            for one in self.lines
        ]
        return {"cursor": self.cursor, "start": self.start, "lines": lines, **self._state}

    @cached_property
    def _state(self) -> dict[str, Any]:
        view, question, errors = self.view, self.question, list[str]()

        def attempt(part: Callable[[], object]) -> object:
            try:
                return part()
            except PlayError as error:
                errors.append(without_folders(error.for_seat(view.seat)))
                return []

        return {
            "seat": view.seat,
            "names": list(map(str, view.names)),
            "turn": view.turn,
            "active": view.active,
            "status": attempt(lambda: [] if view.seat is None else spans(view.status)),
            "board": attempt(lambda: list(map(section, view.sections))),
            "question": question
            and {
                "id": question.id,
                "is_stop": question.is_stop,
                "prompt": attempt(lambda: spans(question.prompt)),
                "options": attempt(lambda: options_as_json(question.options, self.revealing)),
                "tips": attempt(lambda: list(map(spans, question.tips))),
            },
            "offers": attempt(lambda: options_as_json(self.offers, self.revealing)),
            "queued": list(self.queued),
            "over": view.is_over,
            "winners": view.winners,
            "reasons": attempt(lambda: [spans(view.reasons.get(one)) for one in view.winners]),
            "ending": self.ending and (attempt(self.ending.to_dict) or None),
            "errors": errors,
        }


def without_folders(failure: str) -> str:
    """A rule's failure, for someone who must not learn where on this computer the rules are."""
    return _FOLDERS.sub("  ", failure)


def options_as_json(options: Iterable[Option], revealing: frozenset[str]) -> list[dict[str, Any]]:
    return [
        {
            "key": one.key,
            "kind": one.kind,
            "label": spans(one),
            "things": list(one.things),
            "reveals": one.key in revealing,
        }
        for one in options
    ]
