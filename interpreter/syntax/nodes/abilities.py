"""Abilities: what a thing, a kind or the game does by itself."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from interpreter.syntax.nodes.base import Ability, Block, Expr, Node, Priority, Statement, Timing
from interpreter.syntax.nodes.expressions import Name, Pattern, String


@frozen
class Part(Ability):
    """`on VERB:`"""

    verb: Name
    body: Block


@frozen
class Use(Node):
    name: String
    once_per: Name | None


@frozen
class Hook(Ability):
    priority: Priority
    use: Use | None
    timing: Timing
    pattern: Pattern
    body: Block


@frozen
class Delayed(Statement):
    """`after next PATTERN:` and its like."""

    hook: Hook


@frozen
class Forbid(Ability):
    pattern: Pattern


@frozen
class Must(Ability):
    pattern: Pattern


@frozen
class Modifier(Ability):
    target: Expr
    mode: Literal["by", "to"]
    amount: Expr
    condition: Expr | None


@frozen
class Goal(Ability):
    shares_only: bool
    reason: String | None
    condition: Expr


@frozen
class Ignore(Ability):
    rule: String


@frozen
class Warn(Ability):
    message: String
    condition: Expr


@frozen
class Rule(Ability):
    name: String
    abilities: tuple[Ability, ...]


@frozen
class While(Ability):
    condition: Expr
    abilities: tuple[Ability, ...]
