"""Making nodes as the parser goes: one method for each production of the grammar."""

from interpreter.syntax.builder.declarations import DeclarationBuilder as NodeBuilder

__all__ = ["NodeBuilder"]
