"""Parsing: from a Source to nodes, and a diagnostic for each mistake."""

from functools import lru_cache
from typing import Any

from interpreter.syntax import automaton, nodes
from interpreter.syntax.builder import NodeBuilder
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import Line, lay_out, stream
from interpreter.syntax.scanner import scan, scan_row
from interpreter.syntax.source import Source, Span


def parse(source: Source) -> tuple[nodes.File, list[Diagnostic]]:
    file, diagnostics = _parse_file(source.path, source.text)
    return file, list(diagnostics)


@lru_cache(maxsize=128)
def _parse_file(path: str, text: str) -> tuple[nodes.File, list[Diagnostic]]:
    parser = _Parser(Source(path, text))
    return nodes.File(
        parser.source, parser.run("file", lay_out(scan(parser.source))) or ()
    ), parser.diagnostics


def parse_statements(source: Source) -> tuple[nodes.Block, list[Diagnostic]]:
    parser = _Parser(source)
    return parser.run("sandbox", lay_out(scan(source))) or (), parser.diagnostics


def parse_expression(source: Source) -> tuple[nodes.Expr | None, list[Diagnostic]]:
    parser = _Parser(source)
    return parser.run("expression", lay_out(scan(source))), parser.diagnostics


class _Parser(NodeBuilder):
    def run(self, start: str, lines: list[Line]) -> Any:
        result = automaton.build(start, stream(lines), self)
        if result is None:
            tokens = list(stream(lines))
            _, count = automaton.Position.at_start(start).walk(t.kind for t in tokens)
            span = (
                tokens[min(count, len(tokens) - 1)].span(self.source)
                if tokens
                else Span(self.source, 1, 1, 1, 1)
            )
            self.diagnostics.append(Diagnostic("syntax", "this does not fit here", span))
        return result

    def placeholder(self, text: str, span: Span) -> nodes.Expr | None:
        row = scan_row(text, span.line, span.column + 1)
        return self.run("expression", lay_out([row]))
