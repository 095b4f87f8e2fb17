"""Which abilities a coverage report counts."""

from __future__ import annotations

from interpreter.program.model import Ability, Definition, Warn


def can_fire(ability: Ability) -> bool:
    """Whether it is worth telling an author that this ability never fired."""
    is_removed = isinstance(ability.home, Definition) and not ability.home.copies
    is_own = not ability.author.is_prelude and not ability.author.in_tests
    return is_own and not is_removed and not isinstance(ability, Warn)
