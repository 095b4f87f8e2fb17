"""The limit on nesting, which keeps everything that walks the tree within Python's stack."""

from collections.abc import Iterator

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

_LEAVES = (nodes.Name, nodes.Number, nodes.Die, nodes.String)
_BLOCK_HOLDERS = (
    *(nodes.If, nodes.ForEach, nodes.Repeat, nodes.Until, nodes.During, nodes.May),
    *(nodes.Menu, nodes.Given, nodes.Part, nodes.Hook, nodes.Rule, nodes.While),
)


def deep_nodes(root: nodes.Node) -> Iterator[Diagnostic]:
    """One diagnostic if anything under `root` is nested too deeply."""
    waiting: list[tuple[nodes.Node, int, int]] = [(root, 0, 0)]
    while waiting:
        node, blocks, levels = waiting.pop()
        if isinstance(node, nodes.Expr | nodes.TypeName):
            span = node.span
            # Every level takes at least one character.
            width = span.end_column - span.column
            if span.line == span.end_line and levels + width <= limits.NESTING:
                continue
            levels += not isinstance(node, _LEAVES)
            if levels > limits.NESTING:
                yield deep_expression(span)
                return
        elif isinstance(node, _BLOCK_HOLDERS) and (blocks := blocks + 1) > limits.NESTING:
            message = f"blocks are nested more than {limits.NESTING} deep"
            hint = 'Move the inner part into a verb of its own. Each "else if" counts as a level.'
            yield Diagnostic("too-deep", message, node.span, hint=hint)
            return
        waiting += [(child, blocks, levels) for child in nodes.children(node)]


def deep_expression(span: Span) -> Diagnostic:
    message = f"this expression is more than {limits.NESTING} levels deep"
    hint = 'Name its parts with "let". Each bracket, dot and operator counts as a level.'
    return Diagnostic("too-deep", message, span, hint=hint)
