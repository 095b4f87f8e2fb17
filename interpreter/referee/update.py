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
    Voice,
    has_revealed,
    has_told_nothing,
    revealing_options,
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


class Position:
    """The dearest parts of what one reader sees, which a new question or line does not change."""

    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def board(self) -> list[dict[str, Any]]:
        return list(map(section, self._view.sections))

    @cached_property
    def status(self) -> object:
        return [] if self._view.seat is None else spans(self._view.status)


class Offers:
    """What a reader could still take from the last quiet offer that it passed."""

    def __init__(self, game: Game, voice: Voice, passed: PassedOffer | None) -> None:
        self._game, self._voice = game, voice
        self._passed = passed if game.decision else None

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return self._passed.options_in(self._game, self._voice) if self._passed else ()

    @cached_property
    def revealing(self) -> frozenset[str]:
        return (
            self._passed.revealing_in(self._game) if self._passed and self.options else frozenset()
        )


class Seen:
    """What all the updates of one reader share until there is news, so it is worked out once."""

    def __init__(
        self, game: Game, view: View, question: Question | None, position: Position, offers: Offers
    ) -> None:
        self.game, self.view, self.question = game, view, question
        self.ending = Ending(game, view) if view.is_over else None
        self._position, self._offers = position, offers

    @cached_property
    def offers(self) -> tuple[Option, ...]:
        asked = self.view.decision.keys if self.view.decision else ()
        return tuple(option for option in self._offers.options if option.key not in asked)

    @cached_property
    def revealing(self) -> frozenset[str]:
        if self.view.decision is None:
            return self._offers.revealing
        return self._offers.revealing.difference(self.view.decision.keys) | revealing_options(
            self.game
        )

    @cached_property
    def as_json(self) -> dict[str, Any]:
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
            "status": attempt(lambda: self._position.status),
            "board": attempt(lambda: self._position.board),
            "question": question
            and {
                "id": question.id,
                "is_stop": question.is_stop,
                "prompt": attempt(lambda: spans(question.prompt)),
                "options": attempt(lambda: options_as_json(question.options, self.revealing)),
                "tips": attempt(lambda: list(map(spans, question.tips))),
            },
            "offers": attempt(lambda: options_as_json(self.offers, self.revealing)),
            "over": view.is_over,
            "winners": view.winners,
            "reasons": attempt(lambda: [spans(view.reasons.get(one)) for one in view.winners]),
            "ending": self.ending and (attempt(self.ending.to_dict) or None),
            "errors": errors,
        }


class Update:
    """All that one reader may be told now. It never changes, and is worked out as it is read.

    `lines` replace the reader's copy of the log from line number `start` on.
    """

    def __init__(self, seen: Seen, *, cursor: str, start: int, queued: tuple[str, ...]) -> None:
        self.view, self.question, self.ending = seen.view, seen.question, seen.ending
        self.cursor, self.start, self.queued = cursor, start, queued
        self._seen, self._game = seen, seen.game

    @property
    def revealing(self) -> frozenset[str]:
        """The keys of the options and offers that would show everyone the seat's secret role."""
        return self._seen.revealing

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return self.view.log_since(self.start)

    @property
    def offers(self) -> tuple[Option, ...]:
        """The quiet offers that the seat may take or queue, less those in its question."""
        return self._seen.offers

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

    def same_as(self, earlier: Update) -> bool:
        """Whether it holds no news. Sending it anyway would tell that a secret step was taken."""
        if (self.cursor, self.queued) != (earlier.cursor, earlier.queued):
            return False
        return self._seen is earlier._seen or self._seen.as_json == earlier._seen.as_json

    def to_dict(self) -> dict[str, Any]:
        """JSON data, with text as spans. A part whose rules fail is empty, and is in `errors`."""
        lines = [
            {"text": spans(one.text), "turn": one.turn, "private": one.private}
            for one in self.lines
        ]
        own = {"cursor": self.cursor, "start": self.start, "queued": list(self.queued)}
        return {**own, "lines": lines, **self._seen.as_json}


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
