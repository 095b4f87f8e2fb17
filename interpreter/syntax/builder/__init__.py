"""Making nodes from Lark's parse tree.

A production makes the node of the same name (`for_each` makes `ForEach`), with its children as the
node's fields, in order. One that needs more has a method of its name in one of the builders.
"""

from interpreter.syntax.builder.tree import NodeBuilder

__all__ = ["NodeBuilder"]
