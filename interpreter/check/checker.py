"""From parsed packs to a checked program, in passes: names first, then all that uses them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeVar

from attrs import evolve

from interpreter.check import final_checks, lints, size_limits
from interpreter.check.bodies import phrases
from interpreter.check.bodies.statements import ENTRY_POINTS
from interpreter.check.declarations import (
    families,
    fields,
    parents,
    tests,
    things,
    verbs,
    vocabulary,
)
from interpreter.check.declarations.inheritance import Changes, Members
from interpreter.check.declarations.vocabulary import KindBlock
from interpreter.check.report import LimitError, Report
from interpreter.check.scope import Scope
from interpreter.program.model import Definition, Field, Program
from interpreter.program.names import Author
from interpreter.program.pack import Pack
from interpreter.program.types import Kind
from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic

D = TypeVar("D", bound=nodes.Declaration)


def check_packs(
    packs: Sequence[Pack], with_tests: bool, report: Report | None = None
) -> tuple[Program, list[Diagnostic]]:
    """Check the prelude, a game and its packs, in that order.

    The program can be played only if no diagnostic is an error.
    """
    checker = _Checker(packs, with_tests, report or Report())
    with suppress(LimitError):
        checker.declare_words()
        checker.declare_things()
        checker.check_insides()
        if with_tests:
            checker.check_tests()
        final_checks.check(checker.program, checker.report, checker.files[-1][1].source)
        if not checker.report.stored:
            lints.run(checker.program, checker.report, with_tests=with_tests)
    found = list(dict.fromkeys(checker.report.diagnostics))
    return checker.program, families.once_for_each_line(checker.program, found)


class _Defaults(NamedTuple):
    """An `each KIND below:` block, or a `change` of something unknown, whose lines are checked."""

    scope: Scope
    node: nodes.Defaults | nodes.Change
    members: Members


class _Checker:
    def __init__(self, packs: Sequence[Pack], with_tests: bool, report: Report) -> None:
        self.program, self.report = Program(tuple(packs), report.stored), report
        self.files: list[tuple[Scope, nodes.File]] = []
        for at, pack in enumerate(packs):
            for in_tests in (False, True) if with_tests else (False,):
                scope = Scope(self.program, report, ENTRY_POINTS, Author(pack, at < 2, in_tests))
                self.files += [
                    (scope, one) for one in (pack.test_files if in_tests else pack.files)
                ]
        self.declarations = [(by, node) for by, file in self.files for node in file.declarations]
        self.kind_blocks: list[KindBlock] = []
        self.drafts: dict[Definition, things.Draft] = {}
        self.defaults: list[_Defaults] = []
        self.field_authors: dict[Field, Author] = {}
        self.changes = Changes()
        self.rule_names = {rule.name.text for _, rule in self.each(nodes.Rule)}

    def each(self, sort: type[D]) -> Iterator[tuple[Scope, D]]:
        return ((scope, node) for scope, node in self.declarations if isinstance(node, sort))

    def declare_words(self) -> None:
        for _, node in self.declarations:
            for part in (node, *getattr(node, "members", ())):
                if isinstance(part, nodes.Broken):
                    self.report.unparsed_names |= part.names
                    self.report.has_parse_errors = True
        self._declare_types()
        for scope, block, kind in self.kind_blocks:
            for member in block.members:
                if isinstance(member, nodes.Field):
                    vocabulary.declare_field(scope, member, kind)
        for scope, field in self.each(nodes.Field):
            vocabulary.declare_field(scope, field, None)
        for scope, verb in self.each(nodes.Verb):
            vocabulary.declare_verb(scope, verb)
        for scope, replacement in self.each(nodes.Replacement):
            if isinstance(replacement.new, nodes.Verb):
                self._replace_verb(scope, replacement.new)
            elif isinstance(replacement.new, nodes.Field):
                self._replace_value(scope, replacement.new)

    def _declare_types(self) -> None:
        for scope, node in self.each(nodes.Kind):
            if not node.is_extension and isinstance(
                new := vocabulary.declare_type(scope, node), Kind
            ):
                self.kind_blocks.append(KindBlock(scope, node, new))
        self._declare_game()  # this early, so that messages can name it
        vocabulary.link_kinds(self.kind_blocks)
        parents.link_others(self.kind_blocks)
        for scope, node in self.each(nodes.Kind):
            if node.is_extension:
                self.kind_blocks.append(KindBlock(scope, node, scope.need_kind(node.name)))
        enums = [
            (scope, enum)
            for scope, enum in self.each(nodes.Enum)
            if enum.is_addition or vocabulary.declare_type(scope, enum)
        ]
        for scope, enum in enums:
            vocabulary.add_members(scope, enum)

    def _replace_verb(self, scope: Scope, node: nodes.Verb) -> None:
        verb = phrases.need_verb(scope, node.name)
        if verb and verb.is_builtin:
            hint = f'Write "instead of {verb.name} ...:" to do something else in its place.'
            scope.fatal("wrong-replacement", node.name.span, "this verb is built in", hint)
        elif verb and vocabulary.has_same_shape(scope, node, verb):
            self.changes.note(scope, verb, node.name.span, f'the verb "{verb.name}"')
            verb.node, verb.body_author = node, scope.author

    def _replace_value(self, scope: Scope, node: nodes.Field) -> None:
        name, values = node.name, self.program.fields
        field = scope.find(values, name, lambda one: one.is_global and one.derived)
        if field is None:
            known = [one.name for one in values if one.is_global and one.derived]
            message = f'{self.program.title} has no top-level value "{name.text}"'
            hint = f'For a value of a kind, write "{name.text} = ..." under "each KIND:".'
            self.report.unknown(name.span, name.text, message, known, hint)
        elif vocabulary.has_same_shape(scope, node, field):
            self.changes.note(scope, field, name.span, f'the value "{field.name}"')
            field.node, self.field_authors[field] = node, scope.author

    def declare_things(self) -> None:
        for scope, file in self.files:
            above: tuple[tuple[Kind, Members], ...] = ()
            for node in file.declarations:
                if isinstance(node, nodes.Defaults):
                    kind = scope.need_kind(node.kind)
                    self.report.count_copies(len(above), node.span)
                    members = Members(f"each {kind.name} below")
                    self.defaults.append(_Defaults(scope.at(kind), node, members))
                    above += ((kind, members),)
                elif isinstance(node, nodes.Thing) and node.kind.text != "game":
                    for member in families.expanded(scope, node):
                        thing = things.declare(scope, member)
                        self.drafts[thing] = things.Draft(scope, member, thing, above)
        for scope, change in self.each(nodes.Change):
            if not (definition := scope.need_definition(change.name)):
                unresolved = scope.at(scope.unresolved_kind(change.span))
                self.defaults.append(_Defaults(unresolved, change, Members("", is_partial=True)))
            else:
                self.drafts[definition].changes.append((scope, change))
                definition.changed_by.append(scope.author)
                things.set_copies(scope, definition, change.copies)
                if change.copies:
                    what = f'the copies of "{definition.name}"'
                    self.changes.note(scope, definition, change.copies.span, what)
        for scope, removal in self.each(nodes.Removal):
            self._remove_thing(scope, removal.name)
        size_limits.limit_things(self.program, self.report)

    def _declare_game(self) -> None:
        for scope, node in self.each(nodes.Thing):
            if node.kind.text != "game":
                continue
            if game := self.program.game:
                related = [(game.span, "the game is declared here")]
                hint = f'To alter it, write: change "{game.name}":'
                message = "there can only be one game"
                self.report.fatal("duplicate-name", node.span, message, related=related, hint=hint)
            else:
                self.program.game = game = things.declare(scope, node)
                self.drafts[game] = things.Draft(scope, node, game)

    def _remove_thing(self, scope: Scope, name: nodes.String) -> None:
        if self._names_a_rule(scope, name):
            return
        if not scope.definitions_named(name.text):
            known = chain(self.program.definitions.names(scope.author), sorted(self.rule_names))
            message = f'{self.program.title} has no thing or rule called "{name.text}"'
            hint = scope.needs_hint(self.program.definitions, name.text) or (
                'An ability of a kind or a thing is removed under "each KIND:" or "change".'
            )
            self.report.unknown(name.span, name.text, message, known, hint)
            return
        definition = scope.need_definition(name)
        if definition is None or not definition.copies:
            return
        if definition is self.program.game:
            hint = f'To alter it, write: change "{name.text}":'
            scope.fatal("misplaced", name.span, "the game itself cannot be removed", hint)
            return
        for changer, change in self.drafts[definition].changes:
            if changer.author.pack.name not in scope.author.pack.sees:
                earlier, what = (changer.author, change.name.span), f'"{definition.name}"'
                self.report.conflict(name.span, earlier, what, "removes it")
        definition.copies = 0

    def _names_a_rule(self, scope: Scope, name: nodes.String) -> bool:
        return name.text in self.rule_names and not scope.definitions_named(name.text)

    def check_insides(self) -> None:
        program, report, root = self.program, self.report, self.files[0][0]
        for verb in program.verbs:
            verbs.reserve_event_slots(verb)
        for verb in program.verbs:
            verbs.header(root, verb)
        for field in program.fields:
            author = self.field_authors.get(field, field.author)
            fields.check_declaration(root.at(None, author), field)
        rules = self._game_rules()
        kinds = self._kind_members()
        for scope, node, members in self.defaults:
            members.apply(scope, node.members)
        composed = things.compose(self.drafts, kinds)
        for verb in program.verbs:
            verbs.body(root, verb)
        program.rules = rules.checked_abilities()
        for members in (*kinds.values(), *(one.members for one in self.defaults)):
            members.checked_abilities()
        required = [field for field in program.fields if field.required]
        for definition, members in composed.items():
            definition.settings, definition.abilities = (
                members.settings,
                members.checked_abilities(),
            )
            things.check_required(self.drafts[definition], members, required)
        player = program.builtin_kind("player")
        program.player = Definition("player", player.span, player.author, player, 0)
        program.player.abilities = kinds[player].checked_abilities()
        fields.fix_starting_values(program, {one: self.drafts[one].scope for one in composed})
        size_limits.limit_abilities(program, report)

    def _game_rules(self) -> Members:
        members = Members(self.program.title, is_partial=self.report.has_parse_errors)
        for scope, ability in self.declarations:
            if not isinstance(ability, nodes.Ability):
                continue
            if isinstance(ability, nodes.Rule) and not self.report.stored:
                for earlier in self.program.named_rules.nearest(ability.name.text, scope.author):
                    hint = 'To change it, write "replace rule ...".'
                    self.report.duplicate(ability.name.span, earlier, hint)
            members.add(scope, ability)
        for scope, node in self.declarations:
            if isinstance(node, nodes.Replacement) and isinstance(node.new, nodes.Rule):
                members.replace(scope, node.new)
            elif isinstance(node, nodes.Removal) and self._names_a_rule(scope, node.name):
                members.remove(scope, node.name.text, node.name.span)
        return members

    def _kind_members(self) -> dict[Kind, Members]:
        blocks: dict[Kind, list[tuple[Scope, nodes.Kind]]] = {}
        for scope, node, kind in self.kind_blocks:
            blocks.setdefault(kind, []).append((scope, node))
        composed: dict[Kind, Members] = {}
        for kind in sorted(blocks, key=lambda kind: len(kind.lineage)):
            composed[kind] = members = Members(
                f'the kind "{kind.name}"', is_partial=kind.is_unresolved
            )
            for parent in kind.parents:
                members.inherit(blocks[kind][0][0], composed[parent], kind.span)
            for scope, node in blocks[kind]:
                members.apply(scope.at(kind), node.members)
            # A kind's defaults are looked up through its parents, not copied to its things.
            for field, formula in members.settings.items():
                field.defaults[kind] = formula
            members.settings = {}
        return composed

    def check_tests(self) -> None:
        for scope, node in self.each(nodes.Test):
            tester = scope.at(None, evolve(scope.author, in_tests=True))
            self.program.tests.append(tests.check(tester, node))
