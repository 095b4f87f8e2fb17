"""Composing a thing from its kind, its file's defaults, its model and the packs that change it.

`Members` are the lines that make up one thing, kind or set of game rules. Lines are
gathered, replaced and removed here, and each is checked once however many things share it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable

from attrs import Factory, define

from interpreter.check.bodies import expressions, lookup
from interpreter.check.bodies.groups import Line, ungroup
from interpreter.check.declarations import fields
from interpreter.check.hints.unknown_names import report_missing_field
from interpreter.check.report import listing
from interpreter.check.scope import Scope
from interpreter.program.ability_names import name_of
from interpreter.program.model import Ability, Definition, Field, Formula
from interpreter.program.names import Author
from interpreter.program.types import UNKNOWN
from interpreter.syntax import nodes
from interpreter.syntax.source import Span


@define
class Changes:
    """Who last changed each thing, to tell when two independent packs both do."""

    _last: dict[object, tuple[Author, Span]] = Factory(dict)

    def note(self, scope: Scope, key: object, span: Span, what: str) -> None:
        author, earlier = self._last.get(key, (scope.author, span))
        if author.pack.name not in scope.author.pack.sees:
            scope.report.conflict(span, (author, earlier), what)
        self._last[key] = scope.author, span

    def __contains__(self, key: object) -> bool:
        return key in self._last


@define
class Members:
    """`is_partial`: some of it was wrong or did not parse, so what it lacks proves nothing."""

    title: str
    lines: list[Line] = Factory(list)
    settings: dict[Field, Formula] = Factory(dict)
    changes: Changes = Factory(Changes)
    is_partial: bool = False

    def inherit(self, scope: Scope, other: Members, span: Span, skip: Container[Line] = ()) -> None:
        scope.report.count_copies(
            1 + len(self.lines) + len(other.lines) + len(other.settings), span
        )
        known = set(self.lines)
        self.lines += [line for line in other.lines if line not in known and line not in skip]
        self.settings |= other.settings
        self.is_partial |= other.is_partial

    def apply(self, scope: Scope, members: Iterable[nodes.Declaration]) -> None:
        """Take in the members of one block."""
        own: set[Line] = set()
        given: dict[Field, nodes.Setting] = {}
        written = (line for line in self.lines if isinstance(line.scope.home, Definition))
        earlier = {name_of(line.node): line for line in written}
        for node in members:
            if isinstance(node, nodes.Setting):
                self._set(scope, node, given)
            elif isinstance(node, nodes.Removal):
                self.remove(scope, node.name.text, node.name.span)
            elif isinstance(node, nodes.Replacement) and isinstance(node.new, nodes.Ability):
                own.update(self.replace(scope, node.new, own))
            elif isinstance(node, nodes.Ability):
                self._warn_if_doubled(scope, node, earlier)
                own.update(self.add(scope, node))
            elif isinstance(node, nodes.Broken):
                self.is_partial = True

    def _warn_if_doubled(
        self, scope: Scope, node: nodes.Ability, earlier: dict[str | None, Line]
    ) -> None:
        """`change` and `like` add abilities, which surprises whoever meant to rewrite one."""
        name = None if isinstance(node, nodes.Rule) else name_of(node)
        line = earlier.get(name) if name and isinstance(scope.home, Definition) else None
        if line and scope.author.sees(line.owner) and line in self.lines:
            message = f'{self.title} already has "{name}", and now has both'
            hint = 'To swap it, start this line with "replace". To keep both, put this one under:'
            hint += ' rule "Name":'
            if any(field.name == "text" for field in self.settings):
                hint += '\nIts text stays as it was, unless you give it a new "text:" line.'
            related = [(line.node.span, "the one it had")]
            scope.report.warning("doubled", node.span, message, hint, related)

    def add(self, scope: Scope, node: nodes.Ability, at: int | None = None) -> list[Line]:
        frame = scope.open(node.span)
        added = list(ungroup(frame, [node]))
        at = len(self.lines) if at is None else at
        self.lines[at:at] = added
        return added

    def replace(self, scope: Scope, node: nodes.Ability, keep: Container[Line] = ()) -> list[Line]:
        name = name_of(node)
        if name is None:
            hint = 'It can replace a rule "Name", a use "Name", an "on VERB", a "modify" or a goal.'
            scope.fatal("wrong-replacement", node.span, "what should this replace?", hint)
            return self.add(scope, node)
        place, owner = self.remove(scope, name, _name_span(node), keep)
        added = self.add(scope, node, place)
        for line in added:
            line.owner = owner
        return added

    def remove(
        self, scope: Scope, name: str, span: Span, keep: Container[Line] = ()
    ) -> tuple[int | None, Author]:
        """Drop the abilities of that name, and give the place and owner of the first."""
        scope.report.count_copies(len(self.lines), span)
        named = {
            at: line
            for at, line in enumerate(self.lines)
            if name in line.names and line not in keep and scope.author.sees(line.owner)
        }
        if not (named or name in self.changes or self.is_partial):
            self._report_missing(scope, name, span)
        self.changes.note(scope, name, span, f'"{name}" of {self.title}')
        self.lines = [line for at, line in enumerate(self.lines) if at not in named]
        return next(((at, line.owner) for at, line in named.items()), (None, scope.author))

    def _report_missing(self, scope: Scope, name: str, span: Span) -> None:
        known = dict.fromkeys(name for line in self.lines for name in line.names)
        hint = f"It has: {listing(known)}" if known else ""
        if scope.home is None:
            hint += '\nA rule of a kind or a thing is changed under "each KIND:" or "change".'
        message = f'{self.title} has no ability called "{name}"'
        scope.report.unknown(
            span, name, message, known if span.text[:1] == '"' else (), hint.strip()
        )

    def _set(self, scope: Scope, node: nodes.Setting, given: dict[Field, nodes.Setting]) -> None:
        kind = scope.this_kind
        assert kind is not None
        field = lookup.own_field(scope, kind, node.name)
        if field is None:
            report_missing_field(scope, kind, node.name, narrower=False)
        if field is None or kind.is_unresolved:
            self.is_partial = True
            frame = scope.open(node.span)
            expressions.infer(frame, node.value, UNKNOWN)
            return
        if field in given:
            related = [(given[field].name.span, "first given here")]
            message = f'"{field.name}" is given twice'
            hint = "Keep one of the two lines."
            scope.report.error(
                "duplicate-name", node.name.span, message, related=related, hint=hint
            )
        given[field] = node
        self.changes.note(scope, field, node.span, f'"{field.name}" of {self.title}')
        self.settings[field] = fields.formula(scope, field, node.value)

    def checked_abilities(self) -> list[Ability]:
        return [ability for line in self.lines for ability in line.checked()]


def _name_span(node: nodes.Ability) -> Span:
    match node:
        case nodes.Rule(name=name) | nodes.Hook(use=nodes.Use(name=name)):
            return name.span
    return node.span
