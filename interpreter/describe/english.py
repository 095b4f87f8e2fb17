"""Just enough English grammar: plurals, articles, possessives and agreement."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve, frozen

_PLURALS = {
    "die": "dice",
    "canoe": "canoes",
    "combo": "combos",
    "photo": "photos",
    "piano": "pianos",
    "zero": "zeros",
    "elf": "elves",
    "dwarf": "dwarves",
    "thief": "thieves",
    "wolf": "wolves",
    "child": "children",
    "man": "men",
    "person": "people",
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_PARTICIPLES = {
    "be": "been",
    "have": "had",
    "begin": "begun",
    "choose": "chosen",
    "deal": "dealt",
    "draw": "drawn",
    "find": "found",
    "give": "given",
    "hit": "hit",
    "lose": "lost",
    "make": "made",
    "pay": "paid",
    "put": "put",
    "set": "set",
    "show": "shown",
    "take": "taken",
    "win": "won",
}
_BASES = {"is": "be", "are": "be", "has": "have", "does": "do"}
_MODALS = ("can", "cannot", "may", "must")
_OPPOSITES = {"can": "cannot", "cannot": "can", "may": "may not", "must": "need not"}
HELPING_VERBS = ("is", "are", "has", "have", "does", "was", *_MODALS)
# The noun that a phrase is about comes before any of these.
_PREPOSITIONS = ("at", "in", "on", "of", "to", "from", "for", "with", "by", "into", "as", "next")
LINKS = frozenset((*_PREPOSITIONS, "that", "whose", "where", "which", "who", "and", "or"))


@frozen
class Words:
    """A noun phrase.

    `one` is the bare singular of a group: "card in your hand". `noun` is what to call one item.
    `owned` splits "your score" into "you" and "score". `per` splits an amount into a rate and the
    group that is counted. `value` is set if it is a constant.
    """

    text: str
    many: bool = False
    one: str = ""
    noun: str = ""
    owned: tuple[Words, str] | None = None
    per: tuple[int, Words] | None = None
    value: object = None
    is_rolled: bool = False  # saying it twice would read as rolling twice
    is_claim: bool = False  # it is a whole statement
    is_this: bool = False  # it is the thing being described, whose printed fields are known

    def __str__(self) -> str:
        return self.text

    @property
    def is_short(self) -> bool:
        return len(self.text.split()) <= 3


YOU = Words("you", many=True, noun="player")
_POSSESSIVES = {"you": "your", "it": "its", "they": "their", "them": "their"}


def _like(model: str, word: str) -> str:
    return word.capitalize() if model[:1].isupper() else word


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|x|z|ch|sh|[^aeiou]o)$", word) else f"{word}s"


def _without_s(word: str) -> str:
    if re.search("..ies$", word):
        return f"{word[:-3]}y"
    return (
        word[:-2] if re.search("(ss|x|zz|ch|sh|..[^aeiou]o)es$", word) else word.removesuffix("s")
    )


def plural(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    return before + space + _like(last, _PLURALS.get(last.lower()) or _with_s(last))


def singular(word: str) -> str | None:
    if word.lower() in _SINGULARS:
        return _like(word, _SINGULARS[word.lower()])
    return (
        _without_s(word)
        if re.fullmatch(r"\w{2,}[^siu']s|(?!has|was|its)\w[^siu']s", word)
        else None
    )


def is_plural(noun: str) -> bool:
    return singular(noun.rpartition(" ")[2]) is not None


def is_several(phrase: str) -> bool:
    """Whether a noun phrase takes "are": "your points", or "the coins on it"."""
    head = list(takewhile(lambda word: word not in LINKS, phrase.split()[1:]))
    return is_plural(head[-1] if head else phrase.partition(" ")[0])


def article(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    is_vowel = re.match("(?i)[aeio]|u(?!s[eu]|ni)|8", noun)
    return f"{'an' if is_vowel else 'a'} {noun}"


def group(text: str, noun: str) -> Words:
    """A list of `noun`s, worded as several ("the cards here") or as a place ("your hand")."""
    words = text.split(" ")
    for at, word in enumerate(takewhile(lambda word: word not in LINKS, words)):
        if one := singular(word):
            if words[0] != "the" or one == "other" or any("'" in earlier for earlier in words[:at]):
                return Words(text, True, "", noun if one == "other" else one)
            bare = " ".join([*words[1:at], one, *words[at + 1 :]])
            return Words(text, True, bare.replace(f"{one} that are ", f"{one} that is "), one)
    return Words(f"the {plural(noun)} in {text}", True, f"{noun} in {text}", noun)


def among(items: Words, many: bool) -> str:
    """What follows "is", to say that something is in a group."""
    place = items.text.removeprefix(f"the {plural(items.noun)} ")
    return place if place.startswith("in ") else f"{'among' if many else 'one of'} {items}"


def one_of(items: Words) -> str:
    return article(items.one) if items.one else f"one of {items}"


def each_of(items: Words) -> Words:
    if not items.many or items is YOU:
        return items
    return Words(f"each {items.one}" if items.one else f"each of {items}", noun=items.noun)


def some_of(amount: str, items: Words) -> str:
    """ "2 cards in your hand", or "2 of your cards"."""
    if amount.split()[-1] == "1":
        return f"{amount} {items.one}" if items.one else f"{amount} of {items}"
    return f"{amount} {items.text.removeprefix('the ')}" if items.one else f"{amount} of {items}"


def possessive(owner: Words) -> str:
    if owner.text in _POSSESSIVES:
        return _POSSESSIVES[owner.text]
    return f"{owner}'" if owner.text.endswith("s") else f"{owner}'s"


def belonging(owner: Words, what: str) -> Words:
    is_simple = owner.is_short and not LINKS.intersection(owner.text.split())
    is_simple = is_simple or owner.text == "that player"
    text = (
        f"{possessive(owner)} {what}" if is_simple else f"the {what.removesuffix(' of')} of {owner}"
    )
    return Words(text, owned=(owner, what))


def listed(items: Sequence[object], joint: str) -> str:
    *first, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def base_form(verb: str) -> str:
    return _BASES.get(verb) or (verb if verb.endswith(("ss", "was")) else _without_s(verb))


@frozen
class Clause:
    """A statement that can be put in any mood. `verb` is a base form or a modal."""

    subject: Words
    verb: str
    rest: str = ""

    def _said(self, verb: str) -> str:
        return " ".join(filter(None, (self.subject.text, verb, self.rest.strip())))

    def _agreeing(self, verb: str) -> str:
        if verb in ("be", "was"):
            return {"be": ("is", "are"), "was": ("was", "were")}[verb][self.subject.many]
        if self.subject.many or verb in _MODALS:
            return verb
        return "has" if verb == "have" else _with_s(verb)

    def __str__(self) -> str:
        return self._said(self._agreeing(self.verb))

    def stated(self, holds: bool) -> str:
        if holds:
            return str(self)
        if self.verb in _MODALS:
            return self._said(_OPPOSITES[self.verb])
        if self.verb in ("be", "was") or (self.verb == "have" and self.rest.startswith("been ")):
            return self._said(f"{self._agreeing(self.verb)} not")
        if self.rest.startswith("no "):
            return str(evolve(self, rest=self.rest.removeprefix("no ")))
        return self._said(f"{self._agreeing('do')} not {self.verb}")

    def modal(self, modal: str) -> str:
        """With "would", "cannot", "must" or "may"."""
        return self._said(f"{modal} {'be able to' if self.verb in _MODALS else self.verb}")

    def perfect(self, holds: bool) -> str:
        done = _PARTICIPLES.get(self.verb) or f"{self.verb.removesuffix('e')}ed"
        return self._said(f"{self._agreeing('have')}{'' if holds else ' not'} {done}")
