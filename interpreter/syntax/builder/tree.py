"""From lines of tokens to nodes: running the parser, and walking the tree that it gives."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from interpreter.syntax import lalr, nodes, soft_keywords
from interpreter.syntax.builder.declarations import DeclarationBuilder
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import Line, logical_lines, token_stream
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.source import Source, Span

if TYPE_CHECKING:
    from lark import ParseTree

_TEXT_HINT = 'Braces in text show a value, as in "{you} wins". For a plain brace, write \\{.'


class NodeBuilder(DeclarationBuilder):
    def build(self, start: str, lines: list[Line]) -> Any:
        """What the production `start` makes of the lines, or None if they do not parse."""
        if any(line.fault for line in lines):
            return None
        grammar = lalr.load_grammar()
        tokens = soft_keywords.resolve_all(grammar.initial_state(start), list(token_stream(lines)))
        tree = grammar.parse(start, tokens)
        return None if tree is None else self.from_tree(tree)

    def from_tree(self, root: "ParseTree") -> Any:
        """Does not recurse, since the limit on nesting is applied afterwards."""
        from lark import Token, Tree

        trees: list[Any] = [root]
        for tree in trees:  # it grows as it is read
            trees += [child for child in tree.children if type(child) is Tree]
        built: dict[int, Any] = {id(None): None}
        source, leaf = self.source, self.leaf
        for tree in reversed(trees):
            children = [
                leaf(one.type, one.value, _span(source, one))
                if type(one) is Token
                else built[id(one)]
                for one in tree.children
            ]
            name, meta = str(tree.data), tree.meta
            make = getattr(self, name, None) or _node_for(name)
            built[id(tree)] = make(None if meta.empty else _span(source, meta), *children)
        return built[id(root)]

    def placeholder(self, text: str, span: Span) -> nodes.Expr | None:
        known = len(self.diagnostics)
        row = scan_row(text, span.line, span.column + 1)
        if len(row.tokens) == 1 and row.tokens[0].kind == "NAME" and not row.comment:
            return nodes.Name(row.tokens[0].span(self.source), row.tokens[0].text)
        expression: nodes.Expr | None = self.build("expression", logical_lines([row]))
        if expression is None or row.comment:
            del self.diagnostics[known:]
            message = "these braces do not hold a value"
            self.diagnostics.append(Diagnostic("bad-placeholder", message, span, hint=_TEXT_HINT))
        return expression


def _span(source: Source, part: Any) -> Span:
    return Span(source, part.line, part.column, part.end_line, part.end_column)


@cache
def _node_for(production: str) -> Callable[..., nodes.Node]:
    node: Callable[..., nodes.Node] = getattr(nodes, production.title().replace("_", ""))
    return node
