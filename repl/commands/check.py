"""`cardwright check`: explain every mistake before play."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from interpreter.authoring.warnings import rule_warnings
from interpreter.errors import RulesError
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic, distinct
from interpreter.translation.coverage import Coverage
from interpreter.translation.review import review
from repl import terminal
from repl.arguments import add_format_argument
from repl.commands.translate import code_argument
from repl.printing.layout.review import face_problems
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
    for target in targets:
        found += diagnose(target, args.lang)
    diagnostics = distinct(found)
    if args.format == "json":
        terminal.show_json({"diagnostics": [one.to_dict() for one in diagnostics]})
    else:
        explain(diagnostics)
    return PROBLEMS if any(one.severity == "error" for one in diagnostics) else FINE


def diagnose(target: Target, languages: Sequence[str] = ()) -> Iterable[Diagnostic]:
    try:
        rules = Rules.from_bundle(target.read(), tests=True)
        found = [*rules.warnings, *rule_warnings(rules), *face_problems(rules)]
    except RulesError as error:
        return error.diagnostics
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    return [*found, *review(coverage, languages)]


def explain(diagnostics: list[Diagnostic]) -> None:
    terminal.show_diagnostics(diagnostics)
    severities = [one.severity for one in diagnostics]
    counts = [terminal.counted(severities.count(sort), sort) for sort in sorted(set(severities))]
    if counts:
        terminal.show(f"Found {' and '.join(counts)}.", "strong")
    else:
        terminal.show("No mistakes found.", "good")
