"""Parsing: from a Source to nodes, with a diagnostic for each mistake."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.builder import NodeBuilder
from interpreter.syntax.cache import trees
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import Line, logical_lines
from interpreter.syntax.nesting import deep_nodes
from interpreter.syntax.recover.partial_tree import partial_tree
from interpreter.syntax.scanner import Row, scan
from interpreter.syntax.source import Source, Span

# The last parse of each path: a game is loaded again for each variant, and each edit in an editor.
_cache: dict[str, tuple[nodes.File, list[Diagnostic]]] = {}
_CACHE_SIZE = 500


def parse(source: Source) -> tuple[nodes.File, list[Diagnostic]]:
    """A rule file's tree. Each declaration or member with a mistake is a `nodes.Broken` in it."""
    known = _cache.pop(source.path, None)
    if known is None or known[0].source.text != source.text:
        known = _parse_file(source)
    if len(_cache) >= _CACHE_SIZE:
        del _cache[next(iter(_cache))]
    file, diagnostics = _cache[source.path] = known
    return file, list(diagnostics)


def parse_statements(source: Source) -> tuple[nodes.Block, list[Diagnostic]]:
    """Statements as they stand inside an ability. The block is empty if there is a mistake."""
    parser = _Parser(source)
    block = parser.whole("sandbox")
    return () if parser.diagnostics else block, parser.report()


def parse_expression(source: Source) -> tuple[nodes.Expr | None, list[Diagnostic]]:
    """One expression, or None if there is a mistake."""
    parser = _Parser(source)
    expression = parser.whole("expression")
    if expression is None and not parser.diagnostics:
        parser.diagnostics.append(
            Diagnostic("incomplete", "there is nothing here", Span(source, 1, 1, 1, 1))
        )
    return None if parser.diagnostics else expression, parser.report()


def too_big(path: str) -> Diagnostic:
    message = f"this file is over the limit of {limits.FILE_BYTES:,} bytes"
    span = Span(Source(path, ""), 1, 1, 1, 1)
    return Diagnostic("too-big", message, span, hint="Split it into several files in one folder.")


def _parse_file(source: Source) -> tuple[nodes.File, list[Diagnostic]]:
    with _collector_paused():
        if (file := trees.load(source)) is not None:
            return file, []
    parser = _Parser(source)
    declarations = parser.whole("file") or ()
    if parser.diagnostics:
        damaged = parser.damaged | {problem.span.line for problem in parser.diagnostics}
        declarations = partial_tree(declarations, parser.rows, damaged)
    file = nodes.File(source, declarations)
    if not parser.diagnostics:
        trees.save(file)
    return file, parser.report()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tree has no cycles to collect, and looking for them slows a big file by a third."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Parser(NodeBuilder):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.rows: list[Row] = []
        self.damaged: set[int] = set()

    def whole(self, start: str) -> Any:
        if len(self.source.text) > limits.FILE_BYTES:
            self.diagnostics.append(too_big(self.source.path))
            return None
        with _collector_paused():
            self.rows = scan(self.source)
            result = self._read(start, logical_lines(self.rows))
        for root in result if isinstance(result, tuple) else filter(None, [result]):
            self.diagnostics += deep_nodes(root)
        return result

    def _read(self, start: str, lines: list[Line]) -> Any:
        if (result := self.build(start, lines)) is not None:
            return result
        # Imported late: a file without mistakes should not wait for all their explanations.
        from interpreter.syntax.recover.recovery import Recovery

        recovery = Recovery(self.source, start, lines, limits.FILE_MISTAKES + 1)
        self.diagnostics, self.damaged = recovery.diagnostics, recovery.damaged
        return self.build(start, recovery.kept)

    def report(self) -> list[Diagnostic]:
        """The first mistake found on each line, in order, up to the limit."""
        by_line = {problem.span.line: problem for problem in reversed(self.diagnostics)}
        found = [by_line[line] for line in sorted(by_line)]
        if len(found) > limits.FILE_MISTAKES:
            message = (
                f"there are more mistakes, but only the first {limits.FILE_MISTAKES} are shown"
            )
            found[limits.FILE_MISTAKES :] = [
                Diagnostic("too-many", message, found[limits.FILE_MISTAKES].span)
            ]
        return found
