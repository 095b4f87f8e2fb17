"""The game's own cards as examples: of whole texts, of single abilities, and of triggers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from math import log, sqrt
from typing import Final

from attrs import evolve, frozen

from interpreter.describe import nameless_lines, written_text
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Hook, Part, Program, Verb
from interpreter.program.names import Declared
from interpreter.program.pack import Pack
from interpreter.program.settings import game_setting
from interpreter.program.types import TEXT, Kind
from interpreter.syntax import nodes, parse
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.source import Source
from repl.importing.blocks import Block, Member, blocks_of
from repl.importing.matching.normal_form import NormalForm
from repl.importing.matching.subjects import Subject, readings, stays_in_play, with_this_card

Rule = tuple[str, ...]  # the lines of one setting or ability

_NUMBER: Final = re.compile(r"(?<![\w.-])[-+]?\d+(?![\w-])")
_PROMPT: Final = re.compile(r', asking "[^"]*"(?=[,:]|$)')
_QUOTED: Final = re.compile(r'"[^"]*"')


@frozen
class Example:
    """`says` and `does` are in normal form. `packs` and `things` are what it needs of the parts."""

    thing: Definition
    says: str
    does: tuple[str, ...]
    rules: tuple[Rule, ...]
    packs: frozenset[Pack]
    things: frozenset[Definition]

    @cached_property
    def _free(self) -> list[str]:
        """The numbers that can change. Each of the text's must stand as often in the rules."""
        source = "\n".join(line for rule in self.rules for line in rule)
        said, bare = Counter(_NUMBER.findall(self.says)), _QUOTED.sub("", source)

        def uses(number: str, text: str) -> int:
            """The 1 of "1 less" can be written -1."""
            signed = {f"+{number}", f"-{number}"} - said.keys()
            return sum(one == number or one in signed for one in _NUMBER.findall(text))

        is_faithful = all((uses(one, bare) or uses(one, source)) == said[one] for one in said)
        return list(said) if is_faithful else []

    def applied_to(self, words: str) -> "Example | None":
        """With the numbers of a text that has the same shape."""
        numbers: dict[str, str] = {}
        for old, new in zip(_NUMBER.findall(self.says), _NUMBER.findall(words), strict=True):
            is_alike = old in self._free and old[0].isdigit() == new[0].isdigit()
            if numbers.setdefault(old, new) != new or not (old == new or is_alike):
                return None

        for sign, (old, new) in product("+-", list(numbers.items())):
            numbers.setdefault(sign + old, sign + new)

        def changed(line: str) -> str:
            return _NUMBER.sub(lambda number: numbers.get(number[0], number[0]), line)

        rules = tuple(tuple(map(changed, rule)) for rule in self.rules)
        return evolve(self, says=words, does=tuple(map(changed, self.does)), rules=rules)

    @cached_property
    def unprompted(self) -> "Example":
        """Without its own wording for questions, which would be odd on another card."""
        rules = tuple(tuple(_PROMPT.sub("", line) for line in rule) for rule in self.rules)
        return evolve(self, rules=rules)


def shape(words: str) -> str:
    return _NUMBER.sub("#", words)


class Precedents:
    """`cards` and `abilities` are by the `shape` of what they say. `triggers` give a first line."""

    def __init__(self, program: Program, normal: NormalForm, things: list[Definition]) -> None:
        self.cards: dict[str, list[Example]] = defaultdict(list)
        self.abilities: dict[str, list[Example]] = defaultdict(list)
        self.triggers: dict[str, str] = {}
        self._program, self._normal = program, normal
        self._blocks = cache(_blocks_by_line)
        self._needs: dict[tuple[Source, int], list[Declared]] = defaultdict(list)
        for span, symbol in program.references:
            if isinstance(symbol, Definition | Field | Verb | Kind) and not symbol.author.is_core:
                self._needs[span.source, span.line].append(symbol)
        for verb in program.verbs:
            self._learn_moment(verb)
        self._examples = [one for thing in things if (one := self._learn(thing))]
        self._words = [set(one.says.split()) for one in self._examples]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for at, words in enumerate(self._words):
            for word in words:
                self._holders[word].append(at)
        self._sizes = [sum(map(self._weight, sorted(words))) for words in self._words]

    def lines(self, thing: Definition) -> tuple[str, ...]:
        """Its derived text, in normal form."""
        lines = nameless_lines(self._program, thing)
        return tuple(self._normal(with_this_card(line, thing.kind)) for line in lines)

    def _learn_moment(self, verb: Verb) -> None:
        """From a wording such as "the start of {you}'s turn"."""
        reads = verb.reads["step"].template.source if "step" in verb.reads else ""
        moment = re.sub(r"\[?\{you\}'s(\|\w+\])?", "your", reads)
        you = next((one for one in verb.parameters if one.name == "you"), None)
        if you and verb.author.is_core and moment.startswith("the ") and moment != reads:
            words = filter(None, ("after", verb.name, you.preposition, "you"))
            self.triggers[self._normal(f"at {moment}")] = " ".join(words)

    def _learn(self, thing: Definition) -> Example | None:
        node = thing.node
        block = self._blocks(node.span.source).get(node.span.line) if node else None
        if node is None or block is None or node.like or not block.members:
            return None
        bare = evolve(thing, settings={}, abilities=[])
        usual, members = self.lines(bare), []
        for member in block.members:
            alone = self._with_only(bare, thing, member)
            does = tuple(line for line in self.lines(alone) if line not in usual) if alone else ()
            is_formula = any(one.derived for one in alone.settings) if alone else False
            if does or is_formula or not member.field:
                members.append(member)
            if alone and len(does) == 1:
                self._learn_ability(self._example(thing, does[0], does, [member]), alone)
        if not members or not (text := written_text(self._program, thing)):
            return None
        subject = Subject(thing.name, thing.kind, text, roles=roles_of(self._program, thing))
        says = readings(subject, in_play=stays_in_play(self._program, thing.kind))[0]
        example = self._example(thing, self._normal(says), self.lines(thing), members)
        self.cards[shape(example.says)].append(example)
        return example

    def _with_only(self, bare: Definition, thing: Definition, member: Member) -> Definition | None:
        assert member.node is not None
        if member.field:
            settings = thing.settings.items()
            own = {key: one for key, one in settings if key.name == member.field}
            is_wording = any(key.type is TEXT for key in own)
            return evolve(bare, settings=own) if own and not is_wording else None
        span = member.node.span
        lines = range(span.line, span.line + len(member.lines))
        within = [
            one
            for one in thing.abilities
            if one.span.source is span.source and one.span.line in lines
        ]
        return evolve(bare, abilities=within) if within else None

    def _learn_ability(self, example: Example, alone: Definition) -> None:
        # How far a "may" or an "if" reaches is not plain from the words.
        if not re.search(r"\b(may|if)\b.* [.;] ", example.says):
            self.abilities[shape(example.says)].append(example)
        match alone.abilities:
            case [Part() | Hook(stage="after", use=None, priority=0) as ability]:
                is_plain = not (ability.guard or ability.rules or example.packs or example.things)
                opening = nameless_lines(self._program, alone)[-1].partition(", ")[0]
                head = example.rules[0][0].partition(":")[0]
                if is_plain and " if " not in head and '"' not in head:
                    key = self._normal(with_this_card(opening, alone.kind) + ",")
                    if isinstance(ability, Part) or key not in self.triggers:
                        self.triggers[key] = head

    def _example(
        self, thing: Definition, says: str, does: tuple[str, ...], members: list[Member]
    ) -> Example:
        needs = [
            symbol
            for member in members
            if member.node
            for line in range(member.node.span.line, member.node.span.line + len(member.lines))
            for symbol in self._needs.get((member.node.span.source, line), ())
        ]
        things = frozenset(one for one in needs if isinstance(one, Definition))
        packs = frozenset(one.author.pack for one in needs if not isinstance(one, Definition))
        rules = tuple(tuple(_without_comments(member.lines)) for member in members)
        return Example(thing, says, does, rules, packs, things)

    def _weight(self, word: str) -> float:
        return log((len(self._examples) + 1) / (len(self._holders.get(word, ())) + 0.5))

    def nearest(self, words: str, kind: Kind) -> Example | None:
        """By the rarer words that the texts share. Rules are easiest to copy within a kind."""
        shared: dict[int, float] = defaultdict(float)
        for word in sorted(self._holders.keys() & words.split()):
            if word.isalpha() and len(word) > 2:
                weight = self._weight(word)
                for at in self._holders[word]:
                    shared[at] += weight

        def likeness(at: int) -> float:
            example = self._examples[at]
            ease = (1.5 if example.thing.kind is kind else 1) * (0.6 if example.packs else 1)
            return ease * shared[at] / sqrt(self._sizes[at])

        alike = (one for one in self._examples if one.thing.kind is kind)
        if shared:
            return self._examples[max(shared, key=likeness)]
        return min(alike, key=lambda one: len(one.says), default=None)


def roles_of(program: Program, thing: Definition) -> tuple[tuple[str, str], ...]:
    roles = game_setting(program, "roles")
    exprs = (formula.expr for field, formula in thing.settings.items() if not field.derived)
    named = [one.definition for one in ir.walk(*exprs) if isinstance(one, ir.Named)]
    return tuple((one.name, one.kind.name) for one in named if one.kind is roles)


def _blocks_by_line(source: Source) -> dict[int, Block]:
    blocks = blocks_of(parse(source)[0])
    return {one.node.span.line: one for one in blocks if isinstance(one.node, nodes.Thing)}


def _without_comments(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if tokens := scan_row(line, 1).tokens:
            yield line[: tokens[-1].end_column - 1]
