"""The syntax tree: what a rule file says, before any name is looked up.

Nodes are frozen, and compare equal whatever their positions. `Expr`, `Statement`, `Ability` and
`Declaration` are unions, so that mypy can tell when a `match` misses one of their members.
"""

# Everything is exported, so a new node is listed only in its own module.
# ruff: noqa: F403
from interpreter.syntax.nodes.base import *
from interpreter.syntax.nodes.declarations import *
from interpreter.syntax.nodes.expressions import *
from interpreter.syntax.nodes.statements import *
