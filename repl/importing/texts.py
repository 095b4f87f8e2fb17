"""Asking the matcher about entries, and doubting it where a row has more than its text says."""

import re
from functools import cache, cached_property, partial

from attrs import evolve

from interpreter import Rules
from interpreter.describe import written_text
from interpreter.program.model import Definition
from interpreter.program.settings import game_setting
from interpreter.program.types import TRUTH, Kind
from repl.importing.entries import Entry
from repl.importing.mapping import Mapping
from repl.importing.matching.matcher import Match, Matcher
from repl.importing.matching.precedents import Rule, roles_of
from repl.importing.matching.subjects import Subject
from repl.importing.values import required_fields


class Texts:
    """`rules` are the pack's as it stands. Texts are matched against its game alone."""

    def __init__(self, rules: Rules, mapping: Mapping, entries: list[Entry]) -> None:
        self._rules, self._mapping, self._entries = rules, mapping, entries
        self._required = cache(partial(required_fields, rules.program))

    @cached_property
    def _game(self) -> Rules:
        bundle = self._rules.bundle
        return Rules.from_bundle(evolve(bundle, packs=())) if bundle.packs else self._rules

    @cached_property
    def _matcher(self) -> Matcher:
        """In a game of the author's own, a card must not be the precedent for itself."""
        listed = {entry.known for entry in self._entries}
        examples = (one for one in self._game.program.definitions if one not in listed)
        return Matcher(self._game, self._mapping, examples)

    def match(self, entries: list[Entry]) -> dict[Entry, Match]:
        return self._matches({one: (one.kind, self._text(one)) for one in entries})

    def match_earlier(self, entries: list[Entry]) -> dict[Entry, Match]:
        """For the texts and kinds that their cards have now."""
        program = self._rules.program
        known = ((entry, entry.known) for entry in entries if entry.known)
        asked = {one: (old.kind, written_text(program, old)) for one, old in known}
        # The old text may have implied what the new one does not.
        earlier = {one: evolve(one, assumed=one.unimplied | one.assumed) for one in asked}
        found = self._matches({earlier[one]: asked[one] for one in asked})
        return {one: found[earlier[one]] for one in asked}

    def _text(self, entry: Entry) -> str:
        if entry.text is None and entry.known:
            return written_text(self._rules.program, entry.known)
        return entry.text or ""

    def _matches(self, asked: dict[Entry, tuple[Kind, str]]) -> dict[Entry, Match]:
        found = {entry: Match(None if entry.stray else ()) for entry in asked}
        subjects = {}
        for entry, (kind, text) in asked.items():
            if text:
                subjects[entry] = subject = self._subject(entry, kind, text)
                numbers = set(re.findall(r"\d+", text))
                has_more = any(one.lstrip("+-") not in numbers for one in entry.stray)
                if has_more or not self._is_understood(kind):
                    found[entry] = self._matcher.unwritten(subject)
                    del subjects[entry]
        if subjects:
            beside = {(entry.name, entry.kind.name) for entry in self._entries}
            matches = self._matcher.match(list(subjects.values()), beside)
            found |= dict(zip(subjects, matches, strict=True))
        for entry, match in found.items():
            if match.rules is not None and self._lacks_formula(entry, asked[entry][0], match.rules):
                found[entry] = self._matcher.unwritten(self._subject(entry, *asked[entry]))
        return found

    def _lacks_formula(self, entry: Entry, kind: Kind, rules: tuple[Rule, ...]) -> bool:
        """Whether its kind needs a formula that neither the text nor a cell gives."""
        given = {rule[0].partition(":")[0] for rule in rules} | entry.values.keys()
        return any(one.derived and one.name not in given for one in self._required(kind))

    def _in_game(self, kind: Kind) -> Kind:
        """Itself, or the nearest kind above it that the game has."""
        if self._game is self._rules:
            own = (one for one in kind.chain()[::-1] if one in self._game_kinds.values())
            return next(own)
        names = (one.name for one in kind.chain()[::-1] if not one.author.pack.is_added)
        return next(self._game_kinds[name] for name in names if name in self._game_kinds)

    @cached_property
    def _game_kinds(self) -> dict[str, Kind]:
        return {kind.name: kind for kind in self._game.program.kinds}

    def _is_understood(self, kind: Kind) -> bool:
        """Nothing says whether a type of the pack's own stays in play, unless none can."""
        known = self._in_game(kind)
        has_zones = any(field.in_play for field in self._game.program.fields)
        return known.name == kind.name or not (has_zones or known.parent is None)

    def _subject(self, entry: Entry, kind: Kind, text: str) -> Subject:
        program, kind = self._game.program, self._in_game(kind)
        lines = entry.assumed | {name: value.source for name, value in entry.values.items()}
        settings, named = [], list[Definition]()
        roles = roles_of(self._rules.program, entry.known) if entry.known else ()
        for field in (one for one in program.fields_of(kind) if one.name in lines):
            value, reads = lines[field.name], field.reads.template.source if field.reads else ""
            if field.required and isinstance(field.type, Kind):
                name = value[1:-1]
                named += [one for one in program.definitions.named(name) if one.kind is field.type]
                if field.type is game_setting(program, "roles"):
                    roles = ((name, field.type.name),)
            elif not field.required and (field.type is TRUTH or f"{{{field.name}}}" in reads):
                settings.append((field.name, value))
        return Subject(entry.name, kind, text, tuple(settings), tuple(named), roles)
