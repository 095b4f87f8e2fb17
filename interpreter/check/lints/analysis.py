"""One walk over a whole program, for all the lints to share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from interpreter.check.report import Report, listing
from interpreter.program import ir
from interpreter.program.model import Definition, Field, Formula, Hook, Part, Program, Verb
from interpreter.program.operators import Operator
from interpreter.program.types import TEXT, Kind
from interpreter.syntax.source import Span

N = TypeVar("N", bound=ir.Node)


class Analysis:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.formulas: dict[Field, dict[Formula, None]] = defaultdict(dict)  # ordered sets
        self.defaults: dict[Kind, list[Field]] = defaultdict(list)  # the fields that each sets
        for field in program.fields:
            for kind, formula in field.defaults.items():
                self.formulas[field][formula] = None
                self.defaults[kind].append(field)
        for definition in program.definitions:
            for field, formula in definition.settings.items():
                self.formulas[field][formula] = None
        self._nodes: dict[type, list[ir.Node]] = defaultdict(list)
        for node in ir.walk(*dict.fromkeys(self._roots())):
            self._nodes[type(node)].append(node)
        self.calls: dict[Verb, list[ir.Call]] = defaultdict(list)
        for call in self.every(ir.Call):
            self.calls[call.verb].append(call)
        packs = program.packs
        built_on = {name for pack in packs if pack.is_added for name in pack.sees - {pack.name}}
        self._files_built_on = {
            file.source
            for pack in packs
            if pack.name in built_on
            for file in (*pack.files, *pack.test_files)
        }

    def _roots(self) -> Iterator[ir.Node | None]:
        program = self.program
        for field in program.fields:
            formulas = (*self.formulas[field], field.seen_by, field.at_least, field.at_most)
            yield from (formula.expr for formula in formulas if formula)
        for verb in program.verbs:
            yield from (parameter.default for parameter in verb.parameters)
            yield from (note.value for note in verb.notes)
            yield from (verb.ordered_by, *verb.body)
        for ability in program.abilities:
            yield from ability.contents()
        for test in program.tests:
            yield from test.body

    def every(self, sort: type[N]) -> list[N]:
        return cast("list[N]", self._nodes[sort])

    def own_and_added_things(self) -> tuple[list[Definition], list[Definition]]:
        """The game's things, and those of its variants and packs. Tests' are left out."""
        things = [one for one in self.program.definitions if one.copies and not one.author.in_tests]
        own = [one for one in things if not one.author.pack.is_added]
        return own, [one for one in things if one.author.pack.is_added]

    @cached_property
    def recast_kinds(self) -> set[Kind] | None:
        """The kinds that a thing can come to count as, or None if that depends on the game."""
        recasts = self.calls[self.program.verbs.first("recast")]
        becomes = possible_values(call.arguments[1] for call in recasts)
        if becomes is None:
            return None
        return {kind for new in becomes if isinstance(new, Kind) for kind in new.lineage}

    def is_whole(self, span: Span) -> bool:
        """False under a pack, which may take away what the line was written for, or its tests."""
        return span.source not in self._files_built_on


def bodies(program: Program) -> Iterator[ir.Block]:
    """The steps of each verb and ability, but not of those in tests."""
    for one in (*program.verbs, *program.abilities):
        if isinstance(one, Verb | Hook | Part) and not one.author.in_tests:
            yield one.body


def written_on(thing: Definition) -> Iterator[ir.Node]:
    abilities = (one for one in thing.abilities if one.home is thing)
    return ir.walk(*(node for one in abilities for node in one.contents()))


def with_callers(verbs: Iterable[Verb], callers: Mapping[Verb, set[Verb]]) -> set[Verb]:
    """The verbs, and all that lead to one of them however indirectly."""
    found = set(verbs)
    pending = list(found)
    while pending:
        new = callers.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def possible_values(given: Iterable[ir.Expr | None]) -> set[object] | None:
    """All that these expressions can come to, or None if that depends on the game."""
    found: set[object] = set()
    pending = list(given)
    while pending:
        match expr := pending.pop():
            case ir.Const(value=value):
                found.add(value)
            case ir.Empty():
                found.add("" if expr.type is TEXT else None)
            case ir.Text(arguments=(), template=template):
                found.add(template.source)
            case ir.Op(name=Operator.IF | Operator.WORDING):
                pending += expr.arguments[-2:]
            case _:
                return None
    return found


class Equality(NamedTuple):
    subject: ir.Expr
    constant: ir.Expr
    value: object


def equality(test: ir.Expr) -> Equality | None:
    """The parts of `x == CONSTANT`, either way round."""
    if isinstance(test, ir.Op) and test.name is Operator.EQUAL:
        for subject, constant in (test.arguments, test.arguments[::-1]):
            values = possible_values([constant])
            if values and len(values) == 1:
                if isinstance(subject, ir.Op) and subject.name is Operator.WORDING:
                    return Equality(subject.arguments[0], constant, values.pop())
                return Equality(subject, constant, values.pop())
    return None


def report_absent(
    report: Report, code: str, constant: ir.Expr, message: str, possible: set[object]
) -> None:
    """Warn of a constant that is none of `possible`. Text that is one typo away is a mistake."""
    report.count_copies(len(possible), constant.span)
    words = sorted(value for value in possible if isinstance(value, str) and value)
    hint = f"It can be: {listing(words)}" if words else "Nothing gives it a value."
    text = constant.span.text.strip('"')
    if constant.type is TEXT and (match := report.speller.typo(text, words)):
        report.misspelt(constant.span, text, message, match, hint)
    else:
        report.warning(code, constant.span, message, hint)
