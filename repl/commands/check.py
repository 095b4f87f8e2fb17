"""`cardwright check`: explain every mistake before play."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from interpreter.authoring.warnings import rule_warnings
from interpreter.errors import RulesError
from interpreter.runtime.rules import Rules
from interpreter.syntax.diagnostic import Diagnostic, distinct
from interpreter.translation.coverage import Coverage
from interpreter.translation.review import not_begun, review
from repl import terminal
from repl.arguments import add_format_argument
from repl.commands.translate import code_argument
from repl.status import FINE, PROBLEMS
from repl.table.language import interface_sheets
from repl.targets import Target, add_path_arguments, targets_from
from repl.watching import watch


def add_arguments(parser: ArgumentParser) -> None:
    add_path_arguments(parser)
    add_format_argument(parser)
    summary = "list every text that is not translated into this language"
    parser.add_argument(
        "--lang", type=code_argument, action="append", default=[], metavar="CODE", help=summary
    )


def run(args: Namespace) -> int:
    return watch(args, _check, quiet=args.format == "json") if args.watch else _check(args)


def _check(args: Namespace) -> int:
    targets, found = targets_from(args)
    notes: list[str] = []
    for target in targets:
        found += diagnose(target, args.lang, notes)
    diagnostics = distinct(found)
    if args.format == "json":
        terminal.show_json({"diagnostics": [one.to_dict() for one in diagnostics]})
    else:
        explain(diagnostics)
        for note in dict.fromkeys(notes):
            terminal.show(note, "faint", file=sys.stderr)
    return PROBLEMS if any(one.severity == "error" for one in diagnostics) else FINE


def diagnose(
    target: Target, languages: Sequence[str] = (), notes: list[str] | None = None
) -> Iterable[Diagnostic]:
    """`notes` is given a line for each pack that is not translated at all, which is no fault."""
    try:
        rules = Rules.from_bundle(target.read(), tests=True)
        found = [*rules.warnings, *rule_warnings(rules)]
    except RulesError as error:
        return error.diagnostics
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    if notes is not None and not languages:
        notes += [
            f'No need to fix: played in {code}, "{pack.name}" shows '
            f"{terminal.counted(count, 'text')} untranslated."
            for pack, code, count in not_begun(coverage)
        ]
    return [*found, *review(coverage, languages)]


def explain(diagnostics: list[Diagnostic]) -> None:
    terminal.show_diagnostics(diagnostics)
    severities = [one.severity for one in diagnostics]
    counts = [terminal.counted(severities.count(sort), sort) for sort in sorted(set(severities))]
    if counts:
        terminal.show(f"Found {' and '.join(counts)}.", "strong")
    else:
        terminal.show("No mistakes found.", "good")
