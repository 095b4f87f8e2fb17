"""Things whose lines look as if they did something, and do not."""

from collections import defaultdict

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir
from interpreter.program.model import Ability, Definition, Hook, Ignore, Modifier
from interpreter.program.types import Kind, ZoneOf, describe, fits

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
                report.warning("never-triggers", ability.span, message, hint)


def _only_text(analysis: Analysis, report: Report) -> None:
    """A pack's thing has words but no ability, though all the game's own of its kind have one."""
    examples: dict[Kind, list[bool]] = defaultdict(list)
    own, added = analysis.own_and_added_things()
    for thing in own:
        examples[thing.kind].append(bool(_own_abilities(thing)))
    busy = {kind for kind, have in examples.items() if len(have) >= _FEWEST_EXAMPLES and all(have)}
    for thing in added:
        has_text = any(field.name == "text" for field in thing.settings)
        has_no_effect = thing.kind in busy and has_text and not _own_abilities(thing)
        if (
            has_no_effect
            and not analysis.program.is_unwritten(thing)
            and analysis.is_whole(thing.span)
        ):
            message = f'"{thing.name}" has a text, but no ability to carry it out'
            hint = 'A text is only for players to read. Add what happens, such as "on play:".'
            report.warning("does-nothing", thing.span, message, hint)
