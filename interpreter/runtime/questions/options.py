"""A waiting question in words, and as keys that outlast changes to its order."""

from __future__ import annotations

from collections import Counter
from typing import Any, Literal

from interpreter import limits
from interpreter.program.ir import THIS
from interpreter.runtime.compiled.layout import MODEL, SEAT_BIT
from interpreter.runtime.data import FIRST_SEAT, GAME, HIDDEN, Thing
from interpreter.runtime.questions import asking
from interpreter.runtime.state import visibility
from interpreter.runtime.state.game_state import Asker, Closing, State
from interpreter.runtime.text.wording import ENGLISH, Page, Phrase, Reader, TextSpan, Voice


class Option(Phrase):
    """An option's label. `things` are the ids of the players and things in sight that it is about.

    `about` is the name, as declared, of the card that it concerns, if any.
    """

    __slots__ = ("about", "key", "kind", "things")
    key: str
    kind: Literal["pick", "pass", "done"]
    about: str | None
    things: tuple[str, ...]


def _card_name(state: State, item: Any, chooser: Thing) -> str | None:
    if type(item) is not Thing or item <= GAME or state.columns[SEAT_BIT][item]:
        return None
    is_hidden = asking.as_seen(state, item, chooser) is HIDDEN
    return None if is_hidden else str(state.columns[MODEL][item].name)


def _key(state: State, asker: Asker, option: Any, chooser: Thing) -> str:
    if isinstance(option, Closing):
        return str(option.value)
    wording, item = asker.topic(option)
    wording = wording[: limits.SHORTENED_TO]
    if item is None:
        return wording
    name = item_key(state, item, chooser)
    return f"{wording}: {name}" if wording else name


def item_key(state: State, item: Any, chooser: Thing) -> str:
    """The part of a key that names what its option is about."""
    if item is None:
        return ""
    if type(item) is not Thing:
        name: str = Reader.now(state, ENGLISH, visibility.mask_of(state, chooser))(
            item, page=Page(0)
        )
    elif state.columns[SEAT_BIT][item]:
        name = f"p{item - FIRST_SEAT + 1}"
    else:
        name = _card_name(state, item, chooser) or "?"
    return name[: limits.SHORTENED_TO]


def _ordinals(names: list[str]) -> list[int]:
    """For each name, how many times it has come up so far."""
    seen, ordinals = Counter[str](), []
    for name in names:
        seen[name] += 1
        ordinals.append(seen[name])
    return ordinals


def keys(state: State) -> tuple[str, ...]:
    """They tell the chooser nothing that the labels do not."""
    assert state.question is not None
    asker, chooser, options, *_ = state.question
    names = [_key(state, asker, option, chooser) for option in options]
    if len(set(names)) == len(names):
        return tuple(names)
    found: dict[str, None] = {}
    for name, nth in zip(names, _ordinals(names), strict=True):
        key = name if nth == 1 else f"{name} #{nth}"
        while key in found:  # a card can itself be called "Guard #2"
            key += "'"
        found[key] = None
    return tuple(found)


def prompt(state: State, voice: Voice) -> Phrase:
    assert state.question is not None
    asker, chooser, *_ = state.question
    read = Reader.now(state, voice, visibility.mask_of(state, chooser))
    return read(asker.prompt(state, state.stack[-1].copy()))


def source(state: State) -> str | None:
    """The name of the card whose ability is asking, if the chooser sees it."""
    assert state.question is not None
    return _card_name(state, state.stack[-1][THIS], state.question.chooser)


def _ids_in(phrase: Phrase) -> tuple[str, ...]:
    return tuple(dict.fromkeys(span.id for span in phrase.spans if span.id))


def labelled(state: State, voice: Voice) -> tuple[Option, ...]:
    assert state.question is not None
    asker, chooser, options, *_ = state.question
    frame, read = (
        state.stack[-1].copy(),
        Reader.now(state, voice, visibility.mask_of(state, chooser)),
    )
    page = Page()
    labels = [
        read(asker.closing_label(state, frame, option), page=page)
        if isinstance(option, Closing)
        else read(asker.label(state, frame, option, chooser), page=page)
        for option in options
    ]
    found = []
    ordinals = _ordinals([str(label) for label in labels])
    for option, label, nth, key in zip(options, labels, ordinals, keys(state), strict=True):
        made = Option.of(label.spans if nth == 1 else (*label.spans, TextSpan("words", f" #{nth}")))
        made.key, made.kind, made.about, made.things = key, "pick", None, ()
        if isinstance(option, Closing):
            made.kind = "pass" if option is asking.PASS else "done"
        else:
            item = asker.topic(option).item
            made.about = _card_name(state, item, chooser)
            made.things = _ids_in(read(item, page=page)) or _ids_in(label)
        found.append(made)
    return tuple(found)
