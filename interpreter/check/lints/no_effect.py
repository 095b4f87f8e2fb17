"""Things whose lines look as if they did something, and do not."""

import re
from collections import Counter, defaultdict

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Field, Hook, Ignore, Modifier
from interpreter.program.types import TEXT, Kind, ZoneOf, describe, fits
from interpreter.syntax import nodes

# With fewer examples than this, a kind has no convention to go by.
_FEWEST_EXAMPLES = 3


def check(analysis: Analysis, report: Report) -> None:
    _never_in_play(analysis, report)
    _only_text(analysis, report)


def _own_abilities(thing: Definition) -> list[Ability]:
    return [ability for ability in thing.abilities if isinstance(ability.home, Definition)]


def _needs_play(ability: Ability) -> bool:
    if isinstance(ability, Hook):
        return ability.guard is None and ability.pattern.own_parameter is None
    return isinstance(ability, Modifier | Ignore) and ability.guard is None


def _kinds_never_in_play(analysis: Analysis) -> set[Kind]:
    """Those that fit no zone marked `in play`."""
    program = analysis.program
    if analysis.calls[program.verbs.first("recast")]:
        return set()
    zones = [field.type for field in program.fields if field.in_play]
    places = {zone.item for zone in zones if isinstance(zone, ZoneOf)}
    always = {program.builtin_kind("game"), program.builtin_kind("player")}
    return {
        kind
        for kind in program.kinds
        if not (always & kind.lineage or any(fits(kind, place) for place in places))
    }


def _is_of_itself(modifier: Modifier) -> bool:
    node = modifier.node
    target = node.target.span.text if isinstance(node, nodes.Modifier) else ""
    return target.removeprefix("this.") == modifier.field.name and not modifier.field.is_global


def _never_in_play(analysis: Analysis, report: Report) -> None:
    never_in_play, enters_play = (
        _kinds_never_in_play(analysis),
        analysis.program.fields.first("enters_play"),
    )
    for thing in analysis.program.definitions:
        formula = thing.formula(enters_play)
        stays_out = formula and isinstance(formula.expr, ir.Const) and not formula.expr.value
        if not (stays_out or thing.kind in never_in_play) or not thing.copies:
            continue
        for ability in filter(_needs_play, _own_abilities(thing)):
            if ability.home is thing and analysis.is_whole(ability.span):
                message = f'this works only while "{thing.name}" is in play, which it never is'
                hint = (
                    f"Make it something other than {describe(thing.kind)}, or have it start a "
                    "lasting effect:\n"
                    "  on play:\n    until EVENT:\n      ..."
                )
                if isinstance(ability, Modifier) and _is_of_itself(ability):
                    hint += '\nTo have it work wherever the thing is, put it under "while yes:".'
                report.warning("never-triggers", ability.span, message, hint)


def _only_text(analysis: Analysis, report: Report) -> None:
    """A pack's thing has words but no ability, where the game's own of its kind use abilities."""
    own, added = analysis.own_and_added_things()
    examples: dict[Kind, list[Definition]] = defaultdict(list)
    for thing in own:
        examples[thing.kind].append(thing)
    usages = {kind: _TextUsage(things) for kind, things in examples.items()}
    named = _named_by_rules(analysis) if added else set()
    for thing in added:
        usage, words = usages.get(_nearest_kind(analysis, thing.kind)), _text_of(thing)
        has_rule = _own_abilities(thing) or any(one.author.pack.is_added for one in thing.abilities)
        if usage is None or words is None or has_rule or not usage.has_abilities:
            continue
        is_blank = re.sub("^no (additional|special) ", "no ", words) in usage.blanks
        is_explained = is_blank or thing in named or usage.is_special(thing)
        if (is_explained and not usage.always) or analysis.program.is_unwritten(thing):
            continue
        if analysis.is_whole(thing.span):
            message = f'"{thing.name}" has a text, but no ability to carry it out'
            hint = 'A text is only for players to read. Add what happens, such as "on play:".'
            if not usage.always:
                hint += "\nIf it is meant to do nothing, leave the text out."
            report.warning("does-nothing", thing.span, message, hint)


class _TextUsage:
    """How the game's things of one kind go with their texts.

    `blanks` are the texts of those that do nothing, such as "No ability".
    """

    def __init__(self, things: list[Definition]) -> None:
        busy = sum(bool(_own_abilities(thing)) for thing in things)
        self.has_abilities, self.always = busy >= _FEWEST_EXAMPLES, busy == len(things)
        setters = Counter(field for thing in things for field in thing.settings)
        self._stats = {field for field, count in setters.items() if 2 * count > len(things)}
        plain = (one for one in things if not (_own_abilities(one) or self.is_special(one)))
        self.blanks = {"", *map(_text_of, plain)}

    def is_special(self, thing: Definition) -> bool:
        """Whether it gives a field that most do not, which may be what its text is about."""
        return any(not (field in self._stats or _is_wording(field)) for field in thing.settings)


def _is_wording(field: Field) -> bool:
    return field.author.is_prelude or field.type is TEXT


def _text_of(thing: Definition) -> str | None:
    written = (one.expr for field, one in thing.settings.items() if field.name == "text")
    return next((expr.span.text.strip('". ').casefold() for expr in written), None)


def _nearest_kind(analysis: Analysis, kind: Kind) -> Kind:
    """A pack's kind that adds nothing is as good as its parent."""
    declared_on = analysis.program.declared_on
    while kind.parent and kind.author.pack.is_added:
        if analysis.defaults[kind] or declared_on.get(kind):
            break
        kind = kind.parent
    return kind


def _named_by_rules(analysis: Analysis) -> set[Definition]:
    """Another card's rule may be what carries out their texts."""
    in_tests = set(ir.walk(*(step for test in analysis.program.tests for step in test.body)))
    named = {one.definition for one in analysis.every(ir.Named) if one not in in_tests}
    for const in analysis.every(ir.Const):
        if isinstance(const.value, frozenset) and const not in in_tests:
            named |= const.value
    return named
