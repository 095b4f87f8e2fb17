"""Composing a thing from its kind, its file's defaults, its model and the packs that change it.

A sheet is the list of lines that make up one thing, kind or set of game rules. Lines are
gathered, replaced and removed here, and each is checked once however many things share it.
"""

from __future__ import annotations

from collections.abc import Iterable

from attrs import Factory, define

from interpreter.check import abilities, fields, lookup
from interpreter.check.model import Ability, Definition, Field, Formula, NamedRule
from interpreter.check.names import Author
from interpreter.check.scope import Scope
from interpreter.check.types import Kind
from interpreter.syntax import nodes
from interpreter.syntax.source import Span


@define(eq=False)
class Line:
    """An ability as written. `scope` says who wrote it, and where."""

    scope: Scope
    node: nodes.Ability
    _checked: list[Ability] | None = None

    def checked(self) -> list[Ability]:
        if self._checked is None:
            at = self.scope
            self._checked = abilities.check(
                lambda: Scope.open(at.program, at.report, at.author, self.node.span, at.home),
                [self.node],
            )
        return self._checked


def name_of(node: nodes.Declaration) -> str | None:
    """What `replace` and `remove` know an ability by."""
    match node:
        case nodes.Rule(name=name) | nodes.Hook(use=nodes.Use(name=name)):
            return name.text
        case nodes.Part():
            return f"on {node.verb.text}"
        case nodes.Goal():
            return "also win when" if node.shares_only else "win when"
    return None


@define
class Changes:
    """Who last changed each thing, to tell when two packs that are strangers both do."""

    _last: dict[object, tuple[Author, Span]] = Factory(dict)

    def note(self, scope: Scope, key: object, span: Span, what: str) -> None:
        author, earlier = self._last.get(key, (scope.author, span))
        if author.pack.name not in scope.author.pack.sees:
            scope.report.conflict(span, earlier, what)
        self._last[key] = scope.author, span

    def __contains__(self, key: object) -> bool:
        return key in self._last


@define
class Sheet:
    title: str
    lines: list[Line] = Factory(list)
    settings: dict[Field, Formula] = Factory(dict)
    changes: Changes = Factory(Changes)

    def inherit(self, other: Sheet) -> None:
        known = set(self.lines)
        self.lines += [line for line in other.lines if line not in known]
        self.settings |= other.settings

    def apply(self, scope: Scope, members: Iterable[nodes.Declaration]) -> None:
        """Take in the members of one block."""
        own: set[Line] = set()
        given: dict[Field, nodes.Setting] = {}
        for node in members:
            if isinstance(node, nodes.Setting):
                self._set(scope, node, given)
            elif isinstance(node, nodes.Removal):
                self.remove(scope, node.name.text, node.name.span)
            elif isinstance(node, nodes.Replacement) and isinstance(node.new, nodes.Ability):
                own.add(self.replace(scope, node.new, own))
            elif isinstance(node, nodes.Ability):
                own.add(self.add(scope, node))

    def add(self, scope: Scope, node: nodes.Ability, at: int | None = None) -> Line:
        line = Line(scope, node)
        self.lines.insert(len(self.lines) if at is None else at, line)
        if isinstance(node, nodes.Rule):
            scope.program.named_rules.add(NamedRule(node.name.text, node.name.span, scope.author))
        return line

    def replace(self, scope: Scope, node: nodes.Ability, keep: Iterable[Line] = ()) -> Line:
        name = name_of(node)
        if name is None:
            hint = 'It can replace a rule "Name", a use "Name", an "on VERB" or a goal.'
            scope.mistake("wrong-replacement", node.span, "what should this replace?", hint)
            return self.add(scope, node)
        return self.add(scope, node, self.remove(scope, name, node.span, keep))

    def remove(self, scope: Scope, name: str, span: Span, keep: Iterable[Line] = ()) -> int | None:
        """Drop the abilities of that name, and give the place of the first."""
        kept = set(keep)
        named = [line for line in self.lines if name_of(line.node) == name and line not in kept]
        if not named and name not in self.changes:
            known = list(dict.fromkeys(filter(None, (name_of(line.node) for line in self.lines))))
            hint = f"It has: {', '.join(known)}" if known else ""
            message = f'{self.title} has no ability called "{name}"'
            scope.report.unknown(span, name, message, known if span.text[:1] == '"' else (), hint)
        self.changes.note(scope, name, span, f'"{name}" of {self.title}')
        place = self.lines.index(named[0]) if named else None
        self.lines = [line for line in self.lines if line not in named]
        return place

    def _set(self, scope: Scope, node: nodes.Setting, given: dict[Field, nodes.Setting]) -> None:
        home, kind, program = scope.home, scope.this_kind, scope.program
        assert isinstance(home, Definition | Kind) and kind is not None
        field = scope.find(program.fields, node.name, lambda field: field.kind in kind.lineage)
        if field is None:
            lookup.report_missing_field(scope, kind, node.name)
            return
        if field in given:
            related = [(given[field].name.span, "first given here")]
            message = f'"{field.name}" is given twice'
            scope.report.error("duplicate-name", node.name.span, message, related=related)
        given[field] = node
        self.changes.note(scope, field, node.span, f'"{field.name}" of {self.title}')
        self.settings[field] = fields.formula(
            program, scope.report, scope.author, field, home, node.value
        )

    def checked_abilities(self) -> list[Ability]:
        return [ability for line in self.lines for ability in line.checked()]
