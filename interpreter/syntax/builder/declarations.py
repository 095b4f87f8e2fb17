"""Nodes for declarations."""

from typing import Any

from attrs import evolve

from interpreter.syntax import nodes
from interpreter.syntax.builder.statements import StatementBuilder
from interpreter.syntax.nodes import Expr, Name, Node, Number, String
from interpreter.syntax.source import Span

Members = tuple[nodes.Declaration, ...]


class DeclarationBuilder(StatementBuilder):
    file = strings = names = options = parameters = StatementBuilder._all
    kind_body = thing_body = verb_body = translated = StatementBuilder._all

    def pack(self, span: Span, title: String, game: Name, needs: tuple[String, ...] | None) -> Node:
        return nodes.PackHeader(span, title, game, needs or ())

    def enum(self, span: Span, name: Name, members: tuple[Name, ...]) -> Node:
        return nodes.Enum(span, False, name, members)

    def enum_addition(self, span: Span, name: Name, members: tuple[Name, ...]) -> Node:
        return nodes.Enum(span, True, name, members)

    def kind(
        self, span: Span, name: Name, parents: tuple[Name, ...] | None, members: Members = ()
    ) -> Node:
        parent, *others = parents or (None,)
        return nodes.Kind(span, False, name, parent, members, tuple(filter(None, others)))

    def parents(self, span: Span, *names: Name) -> tuple[Name, ...]:
        return names

    def extension(self, span: Span, name: Name, members: Members) -> Node:
        return nodes.Kind(span, True, name, None, members)

    def field(self, span: Span, name: Name, *rest: Any) -> Node:
        return nodes.Field(span, False, name, (), *rest)

    def value(self, span: Span, *rest: Any) -> Node:
        return nodes.Field(span, True, *rest)

    def seen_by(self, span: Span, audience: Expr) -> Node:
        return nodes.Option(span, "seen by", audience)

    def in_play(self, span: Span, word: Name) -> Node:
        return nodes.Option(span, f"in {word.text}", None)

    def bound(self, span: Span, word: Name, limit: Expr) -> Node:
        return nodes.Option(span, f"at {word.text}", limit)

    def reads(self, span: Span, text: String) -> Node:
        return nodes.Option(span, "reads", text)

    def flag(self, span: Span, word: Name) -> Node:
        return nodes.Option(span, word.text, None)

    def parameter(self, span: Span, *rest: Any) -> Node:
        return nodes.Parameter(span, None, *rest)

    def later_parameter(self, span: Span, preposition: Name, parameter: nodes.Parameter) -> Node:
        return evolve(parameter, span=span, preposition=preposition)

    def ordering(self, span: Span, chooser: Expr) -> Node:
        return nodes.Option(span, "ordered by", chooser)

    def verb(
        self,
        span: Span,
        name: Name,
        parameters: tuple[nodes.Parameter, ...],
        result: nodes.TypeName | None,
        lines: tuple[Any, ...] = (),
    ) -> Node:
        reads = tuple(line for line in lines if isinstance(line, nodes.Wording))
        orderings = [line for line in lines if isinstance(line, nodes.Option)]
        once: set[tuple[type, str | None]] = set()
        for line in (*reads, *orderings):
            role = line.role.text if isinstance(line, nodes.Wording) and line.role else None
            if (type(line), role) in once:
                self._repeated(line.span)
            once.add((type(line), role))
        notes = tuple(line for line in lines if isinstance(line, nodes.Note))
        others = (nodes.Note, nodes.Wording, nodes.Option)
        body = tuple(line for line in lines if not isinstance(line, others))
        ordered_by = orderings[-1].value if orderings else None
        return nodes.Verb(span, name, parameters, result, notes, reads, ordered_by, body)

    def thing(
        self,
        span: Span,
        kind: Name,
        name: String,
        copies: Number | None,
        like: String | None,
        members: Members = (),
    ) -> Node:
        return nodes.Thing(span, kind, name, copies, like, members)

    def change(
        self, span: Span, name: String, copies: Number | None, members: Members = ()
    ) -> Node:
        return nodes.Change(span, name, copies, members)

    def setting(self, span: Span, name: Name, items: tuple[Expr, ...]) -> Node:
        if len(items) == 1:
            return nodes.Setting(span, name, items[0])
        return nodes.Setting(span, name, self.list_of(items[0].span.through(span), *items))

    def test(self, span: Span, title: String, *lines: Any) -> Node:
        settings = tuple(line for line in lines if isinstance(line, nodes.Setting))
        body = tuple(line for line in lines if not isinstance(line, nodes.Setting))
        return nodes.Test(span, title, settings, body)

    def translation(self, span: Span, language: String, *entries: tuple[String, String]) -> Node:
        return nodes.Translation(span, language, entries)
