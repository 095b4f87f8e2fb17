"""Taking abilities out of the `rule` and `while` groups that they are written in."""

from collections.abc import Iterable, Iterator

from attrs import define

from interpreter.check.bodies import abilities, expressions, phrases
from interpreter.check.last_known import LastKnown
from interpreter.check.scope import Scope
from interpreter.program import ir
from interpreter.program.ability_names import name_of
from interpreter.program.model import Ability, Hook, NamedRule
from interpreter.program.names import Author
from interpreter.syntax import nodes


@define(eq=False)
class Line:
    """One ability as written, checked once however many things share it.

    Those who see `owner` can replace it: that is its author, or the author of what it replaced.
    """

    scope: Scope
    node: abilities.Ungrouped
    rules: tuple[NamedRule, ...]
    guard: ir.Expr | None
    owner: Author
    _checked: list[Ability] | None = None

    @property
    def names(self) -> list[str]:
        """What `replace` and `remove` know it by."""
        own = name_of(self.node)
        return [rule.name for rule in self.rules] + ([own] if own else [])

    def checked(self) -> list[Ability]:
        """The ability, or nothing if it is wrong."""
        if self._checked is None:
            self._checked = []
            if ability := abilities.check(self.scope.branch(), self.node):
                ability.rules, ability.guard = tuple(one.key for one in self.rules), self.guard
                self._checked.append(ability)
        return self._checked


def ungroup(
    scope: Scope,
    written: Iterable[nodes.Ability],
    rules: tuple[NamedRule, ...] = (),
    guards: tuple[ir.Expr, ...] = (),
) -> Iterator[Line]:
    guard = ir.all_of(guards)
    for node in written:
        if isinstance(node, nodes.Rule):
            yield from ungroup(scope, node.abilities, (*rules, _rule(scope, node.name)), guards)
        elif isinstance(node, nodes.While):
            inner = scope.branch()
            test = expressions.condition(inner, node.condition)
            shared = len(node.abilities) * sum(1 for _ in ir.walk(test, guard))
            scope.report.count_copies(shared, node.condition.span)
            yield from ungroup(inner, node.abilities, rules, (*guards, test))
        else:
            yield Line(scope, node, rules, guard, scope.author)


def _rule(scope: Scope, name: nodes.String) -> NamedRule:
    """One name is one rule, unless it is used by two independent packs."""
    known = scope.program.named_rules
    if found := known.nearest(name.text, scope.author):
        return found[0]
    key = f"{scope.author.pack.name}/{name.text}" if known.named(name.text) else name.text
    rule = NamedRule(name.text, name.span, scope.author, key)
    known.add(rule)
    return rule


def lasting(scope: Scope, node: nodes.Until | nodes.During | nodes.Delayed) -> ir.Statement:
    call = phrases.call(scope, node.phrase) if isinstance(node, nodes.During) else None
    ending, known = None, LastKnown(scope.reserve(), scope.last_known)
    if isinstance(node, nodes.Until):
        ending = abilities.ending(scope.lasting(known), node)
    written = (node.hook,) if isinstance(node, nodes.Delayed) else node.abilities
    lines = ungroup(scope.lasting(known), written)
    checked = tuple(one for line in lines for one in line.checked())
    for ability in checked:
        if isinstance(node, nodes.Delayed) and isinstance(ability, Hook):
            ability.fires_once = True
    you = scope.local("you", node.span)
    return ir.Lasting(node.span, checked, scope.size, you, ending, call, known.step(node.span))
