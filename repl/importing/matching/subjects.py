"""The card that a text is on, and the words in the text that mean that card."""

import re
from typing import Final

from attrs import frozen

from interpreter.program import ir
from interpreter.program.model import Definition, Program
from interpreter.program.types import Kind, ZoneOf
from repl.importing.matching.normal_form import THIS
from repl.importing.values import default_of

_OTHER_PEOPLE: Final = re.compile(r"(?i)\b(players?|opponents?|someone|anyone|whoever)\b")
_NOT_ITSELF: Final = r"(?<!\ba )(?<!\ban )(?<!\beach )(?<!other )(?<!\ball )(?<!\bone )(?<!\w)"


@frozen
class Subject:
    """`settings` are lines that its cells give it. `named` are the things that those name."""

    name: str
    kind: Kind
    text: str
    settings: tuple[tuple[str, str], ...] = ()
    named: tuple[Definition, ...] = ()
    roles: tuple[tuple[str, str], ...] = ()  # the name and kind of each role that it belongs to


def _is(program: Program, kind: Kind, name: str, answer: bool) -> bool:
    formula = default_of(kind, program.fields.first(name))
    return bool(formula and isinstance(formula.expr, ir.Const) and formula.expr.value is answer)


def stays_in_play(program: Program, kind: Kind) -> bool:
    """If not, its text is what happens once, as it is played."""
    zones = (field.type for field in program.fields if field.in_play)
    fits = any(isinstance(zone, ZoneOf) and zone.item in kind.chain()[1:] for zone in zones)
    return fits and not _is(program, kind, "enters_play", False)


def is_aimed(program: Program, kind: Kind) -> bool:
    """Whether "you" could be either of two players."""
    return _is(program, kind, "aimed_at_another", True)


def readings(subject: Subject, *, in_play: bool) -> list[str]:
    """The text with "this card" for the card: first where its name is read so, then where not."""
    texts = [subject.text]
    if subject.name in subject.text:
        texts.insert(0, re.sub(rf"{_NOT_ITSELF}{re.escape(subject.name)}(?!\w)", THIS, texts[0]))
    return [_without_pronouns(text, subject, in_play) for text in texts]


def with_this_card(text: str, kind: Kind) -> str:
    """For "this trader" on a trader."""
    nouns = "|".join(one.name.replace("_", " ") for one in kind.chain()[1:]) or "card"
    return re.sub(rf"(?i)\bthis (?:{nouns})(?: card)?\b", THIS, text)


def _without_pronouns(text: str, subject: Subject, in_play: bool) -> str:
    text, has_others = text.replace("’", "'"), bool(_OTHER_PEOPLE.search(text))
    for name, kind in subject.roles:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", f"the {kind}".replace("\\", ""), text)
        has_others |= kind.lower() in text.lower()
    text = with_this_card(text, subject.kind)
    text = re.sub(r"(?i)^when(?:ever)? (?:he is|she is|it is|they are) ", f"when {THIS} is ", text)
    text = re.sub(r"(?i)\bthis(?=\s*([.,;]|$))", THIS, text)
    if in_play and not has_others:
        text = re.sub(r"(?i)^(he|she|they|it)\b", THIS, text)
        text = re.sub(r"(?i)\b(his|her|their|its)(?= \w)", f"{THIS}'s", text)
    # Otherwise only their gender is dropped.
    return re.sub(r"(?i)\b(his|him)\b", "her", re.sub(r"(?i)\bhe\b", "she", text))
