"""Proposing rules for cards' texts, and keeping those whose derived text says the same."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Final, NamedTuple

from attrs import evolve, frozen

from interpreter import Rules
from interpreter.check.compose import check_bundle
from interpreter.describe import nameless_lines, written_text
from interpreter.program.model import Definition, Part
from interpreter.program.types import Kind
from interpreter.project.bundle import Folder, RuleFile
from interpreter.syntax.excerpt import printable
from interpreter.syntax.words import quoted
from repl.importing.blocks import INDENT
from repl.importing.mapping import Mapping
from repl.importing.matching import steps
from repl.importing.matching.normal_form import PLAYED, NormalForm
from repl.importing.matching.nouns import Nouns
from repl.importing.matching.precedents import Example, Precedents, Rule, shape
from repl.importing.matching.subjects import (
    Subject,
    is_aimed,
    readings,
    stays_in_play,
    with_this_card,
)
from repl.importing.values import required_fields, stand_in_value

_LONGEST_TEXT: Final = 600
_TRIED_AT_ONCE: Final = 900  # under the checker's limit on mistakes
_NUMBER: Final = re.compile(r"\b(?![01]\b)\d{1,6}\b")
_TRIAL: Final = "\u2063trial"


@frozen
class Match:
    """`rules` is None if the text is not certain. Then `comment` shows the nearest card."""

    rules: tuple[Rule, ...] | None
    comment: tuple[str, ...] = ()


class _Trial(NamedTuple):
    """A card to check. `does` is the derived text to expect, or else `says` must cover it."""

    kind: Kind
    settings: tuple[tuple[str, str], ...]
    rules: tuple[Rule, ...] = ()
    says: str = ""
    does: tuple[str, ...] = ()

    @property
    def bare(self) -> "_Trial":
        return _Trial(self.kind, self.settings)

    @property
    def pattern(self) -> object:
        """The same for trials that differ only in which numbers above 1 they have."""
        letters: dict[str, str] = {}
        words = repr((self.rules, self.says, self.does))
        general = _NUMBER.sub(lambda one: letters.setdefault(one[0], f"#{len(letters)}"), words)
        return self.bare, general


class Matcher:
    """`rules` are the game's alone. `examples` are its things that can serve as precedents."""

    def __init__(self, rules: Rules, mapping: Mapping, examples: Iterable[Definition]) -> None:
        self._bundle, self._program = rules.bundle, rules.program
        program = rules.program
        self._examples = [
            one for one in examples if not (program.is_unwritten(one) or one is program.game)
        ]
        self._normal = normal = NormalForm(program, mapping.wordings)
        self._precedents = Precedents(program, normal, self._examples)
        self._steps = steps.Steps(program, normal, self._examples)
        self._stays = cache(lambda kind: stays_in_play(program, kind))
        self._nouns = cache(lambda kind: Nouns(program, normal, kind, self._stays(kind)))
        self._opening = cache(self._usual_opening)
        self._derived: dict[_Trial, tuple[str, ...] | None] = {}

    def match(
        self, subjects: Sequence[Subject], beside: Collection[tuple[str, str]] = ()
    ) -> list[Match]:
        """`beside` has the name and kind of each card of the pack, which rules may refer to."""
        self._beside = set(beside)
        kinds = {kind for _, kind in beside}
        self._packs = {one.author.pack for one in self._program.kinds if one.name in kinds}
        self._try(_Trial(one.kind, one.settings) for one in subjects)
        trials = [self._propose(subject) for subject in subjects]
        alike: dict[object, _Trial] = {}
        models = {one: alike.setdefault(one.pattern, one) for one in trials if one and one.rules}
        self._try(one for trial in alike.values() for one in (trial, trial.bare))
        holds = cache(self._holds)
        return [
            Match(trial.rules)
            if trial and holds(models.get(trial, trial))
            else self.unwritten(subject)
            for subject, trial in zip(subjects, trials, strict=True)
        ]

    def unwritten(self, subject: Subject) -> Match:
        words = self._normal(readings(subject, in_play=False)[0][:_LONGEST_TEXT])
        if (example := self._precedents.nearest(words, subject.kind)) is None:
            return Match(None)
        text = " ".join(written_text(self._program, example.thing).split())
        lines = [f'The nearest card is "{example.thing.name}": {text}']
        lines += [line for rule in example.rules for line in rule]
        return Match(None, tuple(f"# {printable(line)}" for line in lines))

    def _propose(self, subject: Subject) -> _Trial | None:
        if len(subject.text) > _LONGEST_TEXT:
            return None
        for text in readings(subject, in_play=self._stays(subject.kind)):
            words = self._normal(text)
            if trial := self._from_card(words, subject) or self._from_sentences(words, subject):
                own = {rule[0].partition(":")[0] for rule in trial.rules}
                return trial._replace(
                    settings=tuple(one for one in trial.settings if one[0] not in own)
                )
        return None

    def _from_card(self, words: str, subject: Subject) -> _Trial | None:
        examples = self._precedents.cards.get(shape(words), ())
        found = self._first(
            words, subject, (one for one in examples if one.thing.kind is subject.kind)
        )
        if found is None:
            return None
        return _Trial(subject.kind, subject.settings, found.rules, does=found.does)

    def _first(self, words: str, subject: Subject, examples: Iterable[Example]) -> Example | None:
        """The first that fits: its own card's, before any other."""
        for example in sorted(examples, key=lambda one: one.thing.name != subject.name):
            example = example if example.thing.name == subject.name else example.unprompted
            if self._can_copy(example, subject) and (found := example.applied_to(words)):
                return found
        return None

    def _can_copy(self, example: Example, subject: Subject) -> bool:
        """Not if its rules lean on words, things or names that belong with other cards."""
        home = {thing.author.pack for thing in subject.named}
        strangers = [one for one in example.things if one.author.pack not in home]
        if any((one.name, one.kind.name) not in self._beside for one in strangers):
            return False
        if not example.packs <= home | self._packs:
            return False
        if example.thing.name == subject.name:
            return True
        names = [example.thing.name] + [example.thing.author.pack.name] * (not home)
        words = {word for name in names for word in name.split() if word.istitle()}
        labels = re.findall(r'"([^"]*)"', "\n".join(map("\n".join, example.rules)))
        said = set(re.findall(r"\w+", " ".join(labels)))
        return not any(word in said and word.lower() not in example.says for word in words)

    def _from_sentences(self, words: str, subject: Subject) -> _Trial | None:
        kind, bare = subject.kind, _Trial(subject.kind, subject.settings)
        words = self._unopened(words, kind)
        if is_aimed(self._program, kind) and re.search(
            r"\b(your|yourself|you(?! may| play this))\b", words
        ):
            return None
        for line in self._usual_lines(bare):
            words = _without(words, line) or ("" if words == line else words)
        rules: list[Rule] = []
        sentences = words.split(" . ") if words else []
        while sentences:
            if (found := self._ability(sentences, subject)) is None:
                return None
            rules += found[0]
            sentences = sentences[found[1] :]
        return bare._replace(rules=tuple(rules), says=words)

    def _ability(
        self, sentences: list[str], subject: Subject
    ) -> tuple[tuple[Rule, ...], int] | None:
        """Rules for the first of the sentences, and how many of them they cover."""
        kind, first = subject.kind, sentences[0]
        nouns, stays = self._nouns(kind), self._stays(kind)
        opening, head = self._opening(kind)
        whole = " ; ".join(sentences)
        if stays and (line := steps.modifier(first, nouns)):
            return ((line,),), 1
        for trigger, line in self._precedents.triggers.items() if stays else ():
            if first.startswith(f"{trigger} "):
                orders = first[len(trigger) + 1 :].split(" ; ")
                if body := self._steps.statements(orders, nouns):
                    return (steps.block(line, body),), 1
        if not stays and head and (body := self._steps.statements(whole.split(" ; "), nouns)):
            return (steps.block(head, body),), len(sentences)
        for words, count in [(first, 1)] + [(f"{opening} {whole}", len(sentences))] * (not stays):
            examples = self._precedents.abilities.get(shape(words), ())
            alike = (one for one in examples if self._are_alike(one.thing.kind, kind))
            if found := self._first(words, subject, alike):
                return found.rules, count
        return None

    def _are_alike(self, one: Kind, other: Kind) -> bool:
        is_aimed_alike = is_aimed(self._program, one) == is_aimed(self._program, other)
        return is_aimed_alike and self._stays(one) == self._stays(other)

    def _usual_opening(self, kind: Kind) -> tuple[str, str]:
        """The words that a text leaves unsaid on a kind that happens once, and their first line."""
        for thing in (one for one in self._examples if one.kind is kind):
            for part in (one for one in thing.abilities if one.home is thing):
                if isinstance(part, Part):
                    lines = nameless_lines(self._program, evolve(thing, abilities=[part])) or ("",)
                    opening = with_this_card(lines[-1].partition(", ")[0], kind)
                    return self._normal(opening), f"on {part.verb.name}"
        verb = self._program.playing_verb()
        is_played = verb and any(one in kind.lineage for one in verb.resolves)
        return PLAYED, f"on {verb.name}" if verb and is_played else ""

    def _unopened(self, words: str, kind: Kind) -> str:
        if self._stays(kind):
            return words
        return re.sub(rf"(^|\. ){re.escape(self._opening(kind)[0])} ", r"\1", words, count=1)

    def _usual_lines(self, bare: _Trial) -> tuple[str, ...]:
        """What its kind and its cells already make it do, which a text may repeat."""
        return self._derived.get(bare) or ()

    def _holds(self, trial: _Trial) -> bool:
        if not trial.rules:
            return True
        if (lines := self._derived[trial]) is None:
            return False
        own = [line for line in lines if line not in self._usual_lines(trial.bare)]
        if trial.does:
            return set(own) <= set(trial.does) <= set(lines)
        rest = trial.says.replace(" ; ", " . ")
        for line in own:
            line = self._unopened(line, trial.kind).replace(" ; ", " . ")
            if (found := "" if rest == line else _without(rest, line)) is None:
                return False
            rest = found
        return not rest

    def _try(self, trials: Iterable[_Trial]) -> None:
        """Finds each one's derived text. One that gets any mistake or warning has None."""
        waiting = [one for one in dict.fromkeys(trials) if one not in self._derived]
        while waiting:
            batch, waiting = waiting[:_TRIED_AT_ONCE], waiting[_TRIED_AT_ONCE:]
            waiting += self._check(batch)

    def _check(self, batch: list[_Trial]) -> list[_Trial]:
        """Gives those to try again, since the warnings are not given beside mistakes."""
        lines = [f"pack {quoted(_TRIAL)} for {self._bundle.name}"]
        owners: dict[int, _Trial] = {}
        for at, trial in enumerate(batch):
            source = self._source(trial, f"{_TRIAL}{at}")
            owners |= {len(lines) + row: trial for row in range(1, len(source) + 1)}
            lines += source
        pack = Folder(_TRIAL, (RuleFile("trial.rules", "\n".join(lines) + "\n"),), _TRIAL)
        program, found = check_bundle(evolve(self._bundle, packs=(pack,)), tests=True)
        blamed = [
            (one, owners.get(one.span.line)) for one in found if _TRIAL in one.span.source.path
        ]
        faulty = {trial for one, trial in blamed if trial and one.code != "does-nothing"}
        if any(one.severity == "error" for one in found):
            self._derived |= dict.fromkeys(faulty or batch)
            return [one for one in batch if one not in self._derived]
        for at, trial in enumerate(batch):
            thing = program.definitions.first(f"{_TRIAL}{at}")
            told = (with_this_card(one, trial.kind) for one in nameless_lines(program, thing))
            is_sound = trial not in faulty or not trial.rules
            self._derived[trial] = tuple(map(self._normal, told)) if is_sound else None
        return []

    def _source(self, trial: _Trial, name: str) -> list[str]:
        body = [line for rule in trial.rules for line in rule]
        body += [f"{field}: {value}" for field, value in trial.settings]
        given = {line.partition(":")[0] for line in body}
        for field in required_fields(self._program, trial.kind):
            if field.name not in given:
                body.append(f"{field.name}: {stand_in_value(self._program, field)}")
        return [
            f"{trial.kind.name} {quoted(name)}{':' * bool(body)}",
            *(INDENT + one for one in body),
        ]


def _without(words: str, sentences: str) -> str | None:
    """The other sentences, if it has these and more."""
    whole, part = f" . {words} . ", f" . {sentences} . "
    return whole.replace(part, " . ", 1)[3:-3] or None if part in whole else None
