"""The things that say `unwritten: yes`, as one list for each pack."""

from collections import defaultdict

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program.model import Definition
from interpreter.program.pack import Pack
from interpreter.syntax.excerpt import shortened

_MOST_LISTED = 100


def check(analysis: Analysis, report: Report) -> None:
    by_pack: dict[Pack, list[Definition]] = defaultdict(list)
    for thing in analysis.program.definitions:
        if thing.copies and analysis.program.is_unwritten(thing):
            by_pack[thing.author.pack].append(thing)
    for things in by_pack.values():
        lines = [_line(thing) for thing in things[:_MOST_LISTED]]
        lines += [f"  and {len(things) - _MOST_LISTED:,} more"] * (len(things) > _MOST_LISTED)
        what = f"{len(things):,} things" if things[1:] else f'"{things[0].name}"'
        hint = 'Write the rules of each of these, and delete its line "unwritten: yes":'
        message = f"the rules of {what} are still to be written"
        report.warning("unwritten", things[0].span, message, "\n".join([hint, *lines]))


def _line(thing: Definition) -> str:
    has_rules = any(ability.home is thing for ability in thing.abilities)
    name = shortened(thing.name, 60)
    return f"  {thing.span.place}  {name}{' (has some rules)' * has_rules}"
