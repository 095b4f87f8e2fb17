"""The limit on nesting, which keeps everything that walks the tree within Python's stack."""

from collections.abc import Iterator
from typing import get_args

from interpreter import limits
from interpreter.syntax import nodes
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

_LEAVES = (nodes.Name, nodes.Number, nodes.Die, nodes.String)
_EXPRESSIONS = {*get_args(nodes.Expr), nodes.TypeName}
# Whichever of these holds another is a level. A Delayed is counted by its hook.
_STEPS = {*get_args(nodes.Statement), *get_args(nodes.Ability)} - {nodes.Delayed}


def deep_nodes(root: nodes.Node) -> Iterator[Diagnostic]:
    """One diagnostic if anything under `root` is nested too deeply."""
    waiting: list[tuple[nodes.Node, tuple[Span, ...], int]] = [(root, (), 0)]
    while waiting:
        node, blocks, levels = waiting.pop()
        span = node.span
        if type(node) in _EXPRESSIONS:
            # Every level takes at least one character.
            width = span.end_column - span.column
            if span.line == span.end_line and levels + width <= limits.NESTING:
                continue
            levels += not isinstance(node, _LEAVES)
            if levels > limits.NESTING:
                yield deep_expression(span)
                return
        elif type(node) in _STEPS:
            if len(blocks) > limits.NESTING:
                yield _deep_blocks(blocks[-1])
                return
            blocks = (*blocks, span)
        waiting += [(child, blocks, levels) for child in nodes.children(node)]


def _deep_blocks(span: Span) -> Diagnostic:
    message = f"blocks are nested more than {limits.NESTING} deep"
    hint = 'Move the inner part into a verb of its own. Each "else if" counts as a level.'
    return Diagnostic("too-deep", message, span, hint=hint)


def deep_expression(span: Span) -> Diagnostic:
    message = f"this expression is more than {limits.NESTING} levels deep"
    hint = 'Name its parts with "let". Each bracket, dot and operator counts as a level.'
    return Diagnostic("too-deep", message, span, hint=hint)
