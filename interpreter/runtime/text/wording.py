"""Putting text together for one reader."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, Final, Literal, NamedTuple, Self

from attrs import Factory, field, frozen

from interpreter import limits
from interpreter.describe.english import plural
from interpreter.program import ir
from interpreter.program.types import Kind
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import FIRST_SEAT, HIDDEN, NO_TEXT, Text, Thing, stock
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import State
from interpreter.runtime.state.labels import Veiled
from interpreter.runtime.state.log import Said, Secrets
from interpreter.runtime.text.thing_ids import ThingIds, card_id

Role = Literal["words", "player", "thing", "hidden", "number"]

# All that the runtime says for itself, for translators.
STOCK_WORDING: Final = (
    "Player {number}",
    "a hidden {kind}",
    "something hidden",
    "{number} hidden {kinds}",
    "nothing",
    "yes",
    "no",
    ", ",
    "Pass",
    "Done",
    "{ability} ({card})",
    "{question} (so far: {picks})",
    "Which takes effect first?",
    "That comes to nothing.",
    "there is nothing to choose",
    "there is no {name}",
)


class TextSpan(NamedTuple):
    """A stretch of a phrase. One that names a player or a thing in sight has its `id`.

    `card` is then a thing's name as declared, which is the same in any language. A number that
    was rolled has the `sides` of its die, or 0 if they vary.
    """

    role: Role
    text: str
    id: str = ""
    card: str = ""
    sides: int | None = None


class Phrase(str):
    """Text for a reader. Its `spans` say what each stretch of it is."""

    __slots__ = ("spans",)
    spans: tuple[TextSpan, ...]

    @classmethod
    def of(cls, spans: Iterable[TextSpan]) -> Self:
        kept = tuple(spans)
        phrase = cls("".join([span.text for span in kept]))
        phrase.spans = kept
        return phrase


NO_WORDS: Final = Phrase.of(())


@lru_cache(maxsize=1024)
def _fixed_words(parts: tuple[str | int, ...]) -> Phrase:
    return Phrase.of([TextSpan("words", str(part)) for part in parts if part])


@lru_cache(maxsize=1024)
def _thing_named(words: str, id_: str, card: str) -> Phrase:
    return Phrase.of([TextSpan("thing", words, id_, card)] if words else [])


@frozen(eq=False)
class Voice:
    """A language, as translations of wording as written, and what to call the seats."""

    translations: Mapping[str, str] = Factory(dict)
    seat_names: tuple[str, ...] = ()
    _parts: dict[ir.Template, tuple[str | int, ...]] = field(init=False, factory=dict)

    def word(self, written: str) -> str:
        return self.translations.get(written, written)

    def seat_name(self, seat: int) -> str:
        named = self.seat_names[seat] if seat < len(self.seat_names) else ""
        return named or self.word("Player {number}").replace("{number}", str(seat + 1))

    def parts(self, template: ir.Template) -> tuple[str | int, ...]:
        translated = self.translations.get(template.source)
        if translated is None or not template.names:
            return template.parts if translated is None else (translated,)
        if template not in self._parts:
            places = {f"{{{name}}}": at for at, name in enumerate(template.names)}
            pieces = re.split(f"({'|'.join(map(re.escape, places))})", translated)
            self._parts[template] = tuple(places.get(piece, piece) for piece in pieces)
        return self._parts[template]


ENGLISH: Final = Voice()


class Page:
    """Room for texts that are shown together. Once it has run out, the rest are shortened."""

    def __init__(self, characters: int = limits.SHOWN_CHARACTERS) -> None:
        self.left = characters


class Reader:
    """Without `ids`, as for the log, a span says which card it names but not which copy."""

    def __init__(
        self, state: State, voice: Voice, sees: Callable[[Any], bool], ids: ThingIds | None = None
    ) -> None:
        self._state, self.voice, self._sees = state, voice, sees
        self._id_of: Callable[[Thing], str] = ids or partial(card_id, state)
        self._spans: list[TextSpan] = []
        self._first_card = state.compiled.layout.first_card
        self._room = self._texts_left = 0

    @classmethod
    def now(cls, state: State, voice: Voice, observers: int) -> Reader:
        return cls(
            state,
            voice,
            lambda subject: visibility.is_seen(state, subject, observers),
            ThingIds(state, observers),
        )

    @classmethod
    def then(cls, state: State, voice: Voice, observers: int, secrets: Secrets) -> Reader:
        """One who sees things as they did when `log.secrets_in` was asked."""
        hidden = {subject for subject, viewers in secrets if viewers & observers != observers}
        return cls(state, voice, lambda subject: subject not in hidden)

    def __call__(self, value: object, noun: str = "thing", page: Page | None = None) -> Phrase:
        """Most of a board is names and fixed words, which are put together only once."""
        if value is NO_TEXT:
            return NO_WORDS
        phrase = None
        if type(value) is Thing and value >= self._first_card and self._sees(value):
            name = self._state.columns[MODEL][value].name
            phrase = _thing_named(self.voice.word(name), self._id_of(value), name)
        elif type(value) is Text and not value.arguments and not value.template.names:
            is_short = value.size <= limits.SHORTENED_TO
            phrase = _fixed_words(self.voice.parts(value.template)) if is_short else None
        if phrase is not None and len(phrase) <= limits.SHORTENED_TO:
            if page is not None:
                page.left -= len(phrase) or 1
            return phrase
        room = limits.TEXT_CHARACTERS if page is None or page.left > 0 else limits.SHORTENED_TO
        # Texts are counted too, since empty ones take time but no room.
        self._spans, self._room, self._texts_left = [], room, room
        self._write(value, noun)
        if page is not None:
            page.left -= room - min(self._room, self._texts_left)
        return Phrase.of(self._spans)

    def _add(self, role: Role, words: str, id_: str = "", card: str = "") -> None:
        if words and self._room >= 0:
            shown = words if len(words) <= self._room else words[: self._room] + "…"
            self._spans.append(TextSpan(role, shown, id_, card))
        self._room -= len(words)

    def _write(self, value: object, noun: str) -> None:
        if type(value) is Text:
            self._texts_left -= 1
            for part in self.voice.parts(value.template):
                if self._room < 0 or self._texts_left < 0:
                    return
                if isinstance(part, int):
                    self._write(value.arguments[part], value.nouns[part])
                    if value.template.dice:
                        self._mark_roll(dict(value.template.dice).get(part))
                elif part:
                    self._add("words", self._after_name(part) if part[:2] == "'s" else part)
        elif isinstance(value, Veiled):
            if self._sees(value):
                self._write(value.value, noun)
            else:
                self._add("hidden", "?")
        elif isinstance(value, bool):
            self._add("words", self.voice.word("yes" if value else "no"))
        elif isinstance(value, Thing) and value:
            self._write_thing(value, noun)
        elif type(value) is int:
            self._add("number", str(value))
        elif not value:
            self._add("words", self.voice.word("nothing"))
        elif isinstance(value, tuple) and len(value) > 1 and all(map(self._is_hidden, value)):
            kind = (noun or "thing").replace("_", " ")
            kinds = self.voice.translations.get(kind) or plural(kind)
            self._add("hidden", self._aside(stock("{number} hidden {kinds}", len(value), kinds)))
        elif isinstance(value, tuple):
            for at, item in enumerate(value):
                if self._room < 0:
                    return
                self._add("words", self.voice.word(", ") if at else "")
                self._write(item, noun)
        else:
            name = value.name if isinstance(value, Kind) else str(value)
            self._add("words", self.voice.word(name.replace("_", " ")))

    def _mark_roll(self, sides: int | None) -> None:
        if sides is not None and self._room >= 0 and self._spans[-1].role == "number":
            self._spans[-1] = self._spans[-1]._replace(sides=sides)

    def _after_name(self, possessive: str) -> str:
        """A name that ends in s takes the apostrophe alone."""
        ends_in_s = bool(self._spans) and self._spans[-1].text.endswith("s")
        return f"'{possessive[2:]}" if ends_in_s and not possessive[2:3].isalpha() else possessive

    def _aside(self, text: Text) -> Phrase:
        return Reader(self._state, self.voice, self._sees)(text)

    def _is_hidden(self, item: object) -> bool:
        if not (isinstance(item, Thing) and item) or self._state.columns[SEAT_BIT][item]:
            return False
        return item is HIDDEN or not self._sees(item)

    def _write_thing(self, subject: Thing, noun: str) -> None:
        columns, voice = self._state.columns, self.voice
        if columns[SEAT_BIT][subject]:
            self._add("player", voice.seat_name(subject - FIRST_SEAT), self._id_of(subject))
        elif not self._is_hidden(subject):
            name = columns[MODEL][subject].name
            self._add("thing", voice.word(name), self._id_of(subject), name)
        elif noun in ("thing", ""):
            self._add("hidden", voice.word("something hidden"))
        else:
            self._add("hidden", self._aside(stock("a hidden {kind}", noun)))


def referee(state: State) -> Reader:
    return Reader(state, ENGLISH, lambda subject: True)


def plain(state: State, value: object) -> str:
    return str(referee(state)(value))


def line(
    state: State, voice: Voice, said: Said, observers: int, page: Page | None = None
) -> Phrase:
    phrase = Reader.then(state, voice, observers, said.secrets)(said.text, page=page)
    if phrase.spans and (first := phrase.spans[0]).role == "hidden":
        capital = first._replace(text=first.text[:1].upper() + first.text[1:])
        return Phrase.of([capital, *phrase.spans[1:]])
    return phrase
